package dev.compileml4j.formats.direct;

import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.WeightedTree;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * An imported model as trees that an artifact can hold. They give the source's margin for every row without gaps,
 * except for the present values of {@link #featuresWithMissingCodes}.
 */
public final class DirectModel {
    private final SourceModel source;
    private final boolean float32;
    private final TreeEnsemble model;

    private DirectModel(SourceModel source) {
        this.source = source;
        float32 = source.features().stream().allMatch(SourceFeature::float32);
        List<DecisionTree> trees = source.trees().stream()
                .map(term -> convert(term.tree().withoutMissingRoutes(), 0, term.weight()))
                .toList();
        model = new TreeEnsemble(source.base(), trees);
    }

    /** Throws the refusal of its {@link #obstacle}, if the model has one. */
    public static DirectModel of(SourceModel source, Function<String, RuntimeException> refusal) {
        obstacle(source).ifPresent(reason -> {
            throw refusal.apply(reason);
        });
        return new DirectModel(source);
    }

    /** Why the model's trees cannot be used as they are, as a clause; empty if they can. Depth is no obstacle. */
    public static Optional<String> obstacle(SourceModel source) {
        if (source.link() == Link.SIGNED_SQUARE) {
            return Optional.of("its prediction is the square of the sum of its trees");
        }
        if (!source.formulas().isEmpty()) {
            return Optional.of(source.formulas().get(0).obstacle());
        }
        for (SourceFeature feature : source.features()) {
            if (feature.spelling().cutsShort()) {
                return Optional.of("it reads only the start of each label of " + feature.name());
            }
            if (feature.kind() != SourceFeature.Kind.NUMBER) {
                return Optional.of("it splits " + feature.name() + " into sets of categories");
            }
        }
        for (WeightedTree term : source.trees()) {
            SourceTree tree = term.tree().withoutMissingRoutes();
            for (int at = 0; at < tree.nodeCount(); at++) {
                SourceNode<Integer> node = tree.node(at);
                if (node instanceof SourceNode.NoPrediction<Integer>) {
                    return Optional.of("it gives no prediction for some rows that have no gaps");
                }
                if (node instanceof SourceNode.Branch<Integer> branch
                        && !branch.split().left().isAtMost()) {
                    String name =
                            source.features().get(branch.split().feature()).name();
                    return Optional.of("it splits " + name + " into sets of values, not at one threshold");
                }
            }
        }
        return Optional.empty();
    }

    /** The trees, whose sum is the source's margin, on the source's features in the source's order. */
    public TreeEnsemble model() {
        return model;
    }

    /** Whether the artifact's input precision must be float32. */
    public boolean float32() {
        return float32;
    }

    /**
     * The features in which the source treats some present values as missing, such as zeros under LightGBM's
     * zero_as_missing. The artifact compares those like any other number.
     */
    public List<String> featuresWithMissingCodes() {
        BitSet found = new BitSet();
        source.splits().filter(split -> !split.asMissing().isEmpty()).forEach(split -> found.set(split.feature()));
        return found.stream().mapToObj(i -> source.features().get(i).name()).toList();
    }

    /** Whether the source's own routes give this row (NaN for a gap) another margin than imputing the baseline does. */
    public boolean differsFromImputing(double[] row, double[] baseline) {
        double[] imputed = new double[baseline.length];
        for (int i = 0; i < imputed.length; i++) {
            double value = Double.isNaN(row[i]) ? baseline[i] : row[i];
            imputed[i] = float32 ? (float) value : value;
        }
        // Both sides add the same products in the same order, so equal routes give equal doubles.
        return source.margin(row) != model.predict(imputed);
    }

    private DecisionTree convert(SourceTree tree, int at, double weight) {
        SourceNode<Integer> node = tree.node(at);
        if (node instanceof SourceNode.Branch<Integer> branch) {
            DecisionTree left = convert(tree, branch.left(), weight);
            DecisionTree right = convert(tree, branch.right(), weight);
            return new DecisionTree.Split(branch.split().feature(), threshold(branch.split()), left, right);
        }
        return new DecisionTree.Leaf(weight * ((SourceNode.Leaf<Integer>) node).value());
    }

    private double threshold(Split split) {
        double threshold = split.left().threshold();
        if (float32) {
            threshold = ValueSet.floatAtMost(threshold);
        } else if (source.features().get(split.feature()).float32()) {
            threshold = split.left().beforeFloatRounding().threshold();
        }
        // An artifact has no infinite threshold, and nothing but minus infinity lies below this one.
        return Math.max(threshold, -Double.MAX_VALUE);
    }
}
