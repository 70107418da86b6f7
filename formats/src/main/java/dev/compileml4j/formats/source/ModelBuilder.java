package dev.compileml4j.formats.source;

import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.formats.source.SourceModel.WeightedTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The one way to make a {@link SourceModel}. It checks structure and limits, whatever the format. */
public final class ModelBuilder {
    private final String format;
    private final List<WeightedTree> trees = new ArrayList<>();
    private final List<SourceFormula> formulas = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private List<Integer> monotone = List.of();
    private SourceScorecard scorecard = SourceScorecard.NONE;
    private final Map<String, LabelDoubt> labelDoubts = new HashMap<>();
    private Optional<ModelClasses> classes = Optional.empty();
    private boolean missingValueUnknown;
    private int treeCount;
    private long nodeCount;
    private long setBounds;
    private int highestFeature = -1;
    private double largestLeaf;

    public ModelBuilder(String format) {
        this.format = format;
    }

    /** Reads a tree from its root down. Places are compared with equals, and one that is reached twice is an error. */
    public <P> SourceTree tree(P root, Function<P, SourceNode<P>> nodeAt) {
        ModelLimit.TREES.check(++treeCount);
        Set<P> branches = new HashSet<>();
        return SourceTree.grow(root, place -> {
            ModelLimit.NODES.check(++nodeCount);
            SourceNode<P> node = nodeAt.apply(place);
            if (node instanceof SourceNode.Branch<P> branch) {
                if (!branches.add(place)) {
                    throw ModelRefusal.corrupt(currentTree() + " reaches one of its nodes twice");
                }
                ModelLimit.HELD_BYTES.check(100L * branches.size());
                check(branch.split());
            } else if (node instanceof SourceNode.Leaf<P> leaf) {
                check(leaf.value());
            }
            return node;
        });
    }

    private void check(Split split) {
        if (split.feature() < 0) {
            throw ModelRefusal.corrupt(currentTree() + " splits on feature " + split.feature());
        }
        highestFeature = Math.max(highestFeature, split.feature());
        if (split.left().cutCount() > 1) {
            setBounds += split.left().cutCount();
            ModelLimit.SET_BOUNDS.check(setBounds);
        }
    }

    private void check(double leaf) {
        if (!Double.isFinite(leaf)) {
            throw ModelRefusal.corrupt(currentTree() + " has a leaf of " + leaf);
        }
        largestLeaf = Math.max(largestLeaf, Math.abs(leaf));
    }

    private String currentTree() {
        return "tree " + (treeCount - 1);
    }

    public void add(SourceTree tree, double weight) {
        trees.add(new WeightedTree(tree, weight));
    }

    public void add(SourceFormula formula) {
        formulas.add(formula);
    }

    public void declareScorecard(SourceScorecard said) {
        scorecard = said;
    }

    public void note(String sentence) {
        if (!notes.contains(sentence)) {
            notes.add(sentence);
        }
    }

    /** Says which class the probability is of. */
    public void predictsClass(String label, String other) {
        classes = Optional.of(new ModelClasses(label, other));
    }

    /** Says that the library may have taken some number for missing, which the file would not show. */
    public void missingValueIsUnknown() {
        missingValueUnknown = true;
    }

    public void doubtLabels(String feature, LabelDoubt doubt) {
        labelDoubts.put(feature, doubt);
    }

    public void declareMonotone(List<Integer> directions) {
        monotone = List.copyOf(directions);
    }

    public SourceModel build(List<SourceFeature> features, Naming naming, double base, Link link) {
        checkFeatures(features);
        if (trees.isEmpty() && formulas.isEmpty()) {
            throw ModelRefusal.notAModel("the model holds no trees, so it ranks nothing. Train it, and save it again");
        }
        double weights = trees.stream().mapToDouble(t -> Math.abs(t.weight())).sum();
        // Squared, as one link squares it.
        if (!Double.isFinite(Math.pow(Math.abs(base) + weights * largestLeaf, 2))) {
            throw ModelRefusal.corrupt("its base value, tree weights or leaves are not finite, or overflow when added");
        }
        List<Integer> directions = monotone.isEmpty() ? Collections.nCopies(features.size(), 0) : monotone;
        if (directions.size() != features.size() || directions.stream().anyMatch(d -> d < -1 || d > 1)) {
            throw ModelRefusal.corrupt("its monotone constraints are not one of -1, 0 and 1 for each feature");
        }
        return new SourceModel(
                format,
                List.copyOf(features),
                naming,
                base,
                List.copyOf(trees),
                List.copyOf(formulas),
                scorecard,
                link,
                directions,
                List.copyOf(notes),
                new ReadingFacts(ModelReading.AS_SAVED, classes, missingValueUnknown, labelDoubts, List.of()));
    }

    private void checkFeatures(List<SourceFeature> features) {
        ModelLimit.FEATURES.check(features.size());
        if (features.isEmpty()) {
            throw ModelRefusal.corrupt("it has no features");
        }
        if (highestFeature >= features.size()) {
            throw ModelRefusal.corrupt("a tree splits on feature " + highestFeature + " of " + features.size());
        }
        Set<String> names = new HashSet<>();
        for (SourceFeature feature : features) {
            String name = ModelRefusal.quote(feature.name());
            if (!names.add(feature.name())) {
                throw ModelRefusal.corrupt("two features are named " + name);
            }
            if (Set.copyOf(feature.labels()).size() != feature.labels().size()) {
                throw ModelRefusal.corrupt("feature " + name + " lists a category twice");
            }
        }
    }
}
