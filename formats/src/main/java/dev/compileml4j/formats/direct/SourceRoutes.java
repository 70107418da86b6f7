package dev.compileml4j.formats.direct;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.WeightedTree;
import dev.compileml4j.formats.source.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What a model does with every value of each feature, read from its trees alone. A gap or an unseen label for which some
 * tree has no route is taken to have none at all, so that an artifact refuses it and never invents a score.
 */
public final class SourceRoutes {
    private static final ValueSet UNSEEN = ValueSet.of(SourceFeature.UNSEEN);

    /** A library that reads zero as missing allows it less slack than this. */
    private static final double ABOUT_ZERO = 1e-30;

    private final SourceModel source;

    /** By feature, the values with which every row has a prediction. */
    private final List<FeatureValues> scored = new ArrayList<>();

    private final List<ValueSet> asMissing;
    private final int[] widthOfTree;
    private double leastMargin;
    private double greatestMargin;

    /**
     * Walks every tree.
     *
     * @param refusesGap the features whose gaps the artifact will refuse, whatever the model does with them
     * @throws DirectObstacle if no artifact could refuse the rows for which the model has no prediction
     */
    public SourceRoutes(SourceModel source, IntPredicate refusesGap) {
        if (source.link() == Link.SIGNED_SQUARE) {
            throw new DirectObstacle("its prediction is the square of the sum of its trees");
        }
        if (!source.formulas().isEmpty()) {
            throw new DirectObstacle(source.formulas().get(0).obstacle());
        }
        this.source = source;
        for (SourceFeature feature : source.features()) {
            if (feature.spelling().cutsShort()) {
                throw new DirectObstacle("it reads only the start of each label of " + Records.quote(feature.name()));
            }
            scored.add(new FeatureValues(accepted(feature), !refusesGap.test(scored.size())));
        }
        leaveOutUnrouted();
        IntStream.range(0, scored.size()).forEach(this::requireRefusable);
        asMissing = new ArrayList<>(Collections.nCopies(scored.size(), ValueSet.NONE));
        source.splits()
                .filter(split -> !split.asMissing().isEmpty())
                .forEach(split ->
                        asMissing.set(split.feature(), split.asMissing().or(asMissing.get(split.feature()))));
        widthOfTree = new int[source.trees().size()];
        leastMargin = source.base();
        greatestMargin = source.base();
        IntStream.range(0, widthOfTree.length).forEach(this::measure);
    }

    private static ValueSet accepted(SourceFeature feature) {
        if (!feature.isLabelled()) {
            return feature.accepted();
        }
        double[] codes =
                IntStream.range(0, feature.labels().size()).asDoubleStream().toArray();
        return ValueSet.of(codes).or(UNSEEN).and(feature.accepted());
    }

    private void leaveOutUnrouted() {
        List<Map<Integer, FeatureValues>> unrouted = new ArrayList<>();
        for (WeightedTree term : source.trees()) {
            if (term.tree().declinesSomewhere()) {
                LeafWalk.visit(term.tree(), List.copyOf(scored), (tested, value) -> {
                    // A path on one feature is settled at once, so that most of the others need not be held.
                    if (Double.isNaN(value) && !leaveOut(tested, false)) {
                        unrouted.add(new LinkedHashMap<>(tested));
                    }
                });
            }
        }
        while (!unrouted.isEmpty()) {
            if (!unrouted.removeIf(path -> leaveOut(path, false)) && !unrouted.removeIf(path -> leaveOut(path, true))) {
                List<String> names =
                        unrouted.get(0).keySet().stream().map(this::name).toList();
                throw new DirectObstacle("it gives no prediction for some rows that have no gaps"
                        + (names.isEmpty() ? "" : ", by their values of " + Records.quote(names)));
            }
        }
    }

    /**
     * Makes a path unreachable if it can, and says whether it now is.
     *
     * @param widely whether a gap or an unseen label may be given up in all rows, although only some take this path
     */
    private boolean leaveOut(Map<Integer, FeatureValues> path, boolean widely) {
        Map<Integer, FeatureValues> conditions = new LinkedHashMap<>();
        for (Map.Entry<Integer, FeatureValues> test : path.entrySet()) {
            FeatureValues possible = scored.get(test.getKey());
            FeatureValues passing = possible.and(test.getValue());
            if (passing.isEmpty()) {
                return true;
            }
            if (!possible.without(passing).isEmpty()) {
                conditions.put(test.getKey(), passing);
            }
        }
        Optional<Map.Entry<Integer, FeatureValues>> given = conditions.entrySet().stream()
                .filter(test -> conditions.size() == 1 || (widely && isNoKnownValue(test.getKey(), test.getValue())))
                .reduce((earlier, later) -> later);
        given.ifPresent(
                test -> scored.set(test.getKey(), scored.get(test.getKey()).without(test.getValue())));
        return given.isPresent();
    }

    private boolean isNoKnownValue(int feature, FeatureValues values) {
        return values.present().isEmpty()
                || (source.features().get(feature).isLabelled()
                        && values.present().isSameAs(UNSEEN));
    }

    /** An artifact refuses a label by not knowing it, so it cannot refuse one and score those that nobody knows. */
    private void requireRefusable(int feature) {
        ValueSet present = scored.get(feature).present();
        if (present.isEmpty()) {
            throw new DirectObstacle("it gives no prediction for any value of " + Records.quote(name(feature)));
        }
        List<String> labels = source.features().get(feature).labels();
        for (int code = 0; code < labels.size() && present.contains(SourceFeature.UNSEEN); code++) {
            if (!present.contains(code)) {
                throw new DirectObstacle("it gives no prediction for the category " + Records.quote(labels.get(code))
                        + " of " + Records.quote(name(feature)) + ", but does for categories that it does not know");
            }
        }
    }

    private void measure(int tree) {
        WeightedTree term = source.trees().get(tree);
        DoubleSummaryStatistics leaves = new DoubleSummaryStatistics();
        LeafWalk.visit(term.tree(), scored, (tested, value) -> {
            widthOfTree[tree] = Math.max(widthOfTree[tree], tested.size());
            leaves.accept(term.weight() * value);
        });
        leastMargin += leaves.getMin();
        greatestMargin += leaves.getMax();
    }

    private String name(int feature) {
        return source.features().get(feature).name();
    }

    public SourceModel source() {
        return source;
    }

    List<FeatureValues> scored() {
        return scored;
    }

    /** The most features that one leaf depends on: 1 for main effects, and 2 with pairs, whatever the trees' depth. */
    public int width() {
        return Arrays.stream(widthOfTree).max().orElse(0);
    }

    int width(int tree) {
        return widthOfTree[tree];
    }

    /** No row's margin is below this. */
    public double leastMargin() {
        return leastMargin;
    }

    /** No row's margin is above this. */
    public double greatestMargin() {
        return greatestMargin;
    }

    public boolean scoresGap(int feature) {
        return scored.get(feature).gap();
    }

    /** The numbers, or the codes of labels, that have a prediction. */
    public ValueSet scoredValues(int feature) {
        return scored.get(feature).present();
    }

    /** Whether the feature is a number, and some finite value of it has no prediction. */
    public boolean declinesSomeNumbers(int feature) {
        return !source.features().get(feature).isLabelled() && lacksSomeNumbers(scoredValues(feature));
    }

    public static boolean lacksSomeNumbers(ValueSet values) {
        return !ValueSet.between(-Double.MAX_VALUE, Double.MAX_VALUE)
                .and(values.complement())
                .isEmpty();
    }

    /** The single numbers, such as 0 or -999, that the model reads as missing, as a table writes them. */
    public List<Double> missingCodes(int feature) {
        ValueSet values = asMissing.get(feature).and(scoredValues(feature));
        boolean zeroAlone = values.contains(0) && !values.contains(-ABOUT_ZERO) && !values.contains(ABOUT_ZERO);
        return DoubleStream.concat(values.isolatedValues(), zeroAlone ? DoubleStream.of(0) : DoubleStream.empty())
                .map(source.features().get(feature)::asWritten)
                .filter(Double::isFinite)
                .distinct()
                .sorted()
                .boxed()
                .toList();
    }

    /**
     * By labelled feature, and then by code, about what that label adds to the margin. Labels that every tree routes
     * alike get the same figure, so in this order a set of labels needs few steps.
     */
    public Map<Integer, Map<Double, Double>> labelEffects() {
        Map<Integer, Map<Double, Double>> effects = new HashMap<>();
        for (WeightedTree term : source.trees()) {
            LeafWalk.visit(term.tree(), scored, (tested, value) -> {
                double share = Math.scalb(term.weight() * value, -tested.size());
                tested.forEach((feature, values) -> {
                    if (source.features().get(feature).isLabelled()) {
                        Map<Double, Double> byCode = effects.computeIfAbsent(feature, unused -> new HashMap<>());
                        values.present().isolatedValues().forEach(code -> byCode.merge(code, share, Double::sum));
                    }
                });
            });
        }
        return effects;
    }
}
