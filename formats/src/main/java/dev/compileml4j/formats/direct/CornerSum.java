package dev.compileml4j.formats.direct;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.Quadrant;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Adds up leaves that depend on at most two columns, in whole micro units, so that nothing is rounded twice.
 *
 * <p>A step is 1 when a feature lies across a cut from its baseline, and a flag that is set is a step too. Any set of one
 * column's values is a constant plus a signed sum of steps. A leaf is the product of two such sums, and so a constant, some
 * steps, and some corners, which are products of two steps.
 */
final class CornerSum {
    /** A tree holds two. */
    private static final int MAX_CORNERS = 2 * Limits.MAX_TREES;

    /** Corners that later leaves cancel are held meanwhile. */
    private static final int MAX_HELD_CORNERS = 5 * MAX_CORNERS;

    record AxisStep(int feature, double cut) {
        static final Comparator<AxisStep> ORDER =
                Comparator.comparingInt(AxisStep::feature).thenComparingDouble(AxisStep::cut);
    }

    /** A set of one column's values: 1 if it holds the baseline, and the steps that enter it (+1) or leave it (-1). */
    record StepSum(int atBaseline, Map<AxisStep, Integer> signs) {
        static final StepSum EVERYTHING = new StepSum(1, Map.of());
    }

    private record StepPair(AxisStep first, AxisStep second) {
        StepPair swapped() {
            return new StepPair(/* first= */ second, /* second= */ first);
        }
    }

    private final Features features;
    private final Map<AxisStep, Long> steps = new TreeMap<>(AxisStep.ORDER);
    private final Map<StepPair, Long> corners = new HashMap<>();
    private long constant;

    CornerSum(Features features) {
        this.features = features;
    }

    /** Adds a value for the rows that lie in both sets, which are of different columns. */
    void add(StepSum one, StepSum other, long micro) {
        constant += micro * one.atBaseline * other.atBaseline;
        one.signs.forEach((step, sign) -> addStep(step, micro * sign * other.atBaseline));
        other.signs.forEach((step, sign) -> addStep(step, micro * sign * one.atBaseline));
        one.signs.forEach((first, firstSign) -> {
            other.signs.forEach((second, secondSign) -> {
                StepPair pair = new StepPair(first, second);
                corners.merge(
                        first.feature < second.feature ? pair : pair.swapped(),
                        micro * firstSign * secondSign,
                        Long::sum);
            });
            if (corners.size() > MAX_HELD_CORNERS) {
                throw tooManyCorners();
            }
        });
    }

    private void addStep(AxisStep step, long micro) {
        steps.merge(step, micro, Long::sum);
    }

    private static DirectObstacle tooManyCorners() {
        return new DirectObstacle(String.format(
                Locale.ROOT, "its pairs have more than %,d cells of their own, which no artifact holds", MAX_CORNERS));
    }

    /** The sum as tables. Call it once. */
    AdditiveModel finish() {
        corners.values().removeIf(micro -> micro == 0);
        if (corners.size() > MAX_CORNERS) {
            throw tooManyCorners();
        }
        List<PairEffect> pairs = corners.keySet().stream()
                .collect(Collectors.groupingBy(
                        pair -> (long) pair.first.feature * features.count() + pair.second.feature,
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(this::pair)
                .toList();
        Map<Integer, List<AxisStep>> byFeature = steps.entrySet().stream()
                .filter(step -> step.getValue() != 0)
                .map(Map.Entry::getKey)
                .collect(Collectors.groupingBy(AxisStep::feature));
        List<MainEffect> mains = IntStream.range(0, features.count())
                .mapToObj(feature -> main(feature, byFeature.getOrDefault(feature, List.of())))
                .toList();
        return new AdditiveModel((double) constant, mains, pairs, List.of(), List.of());
    }

    /**
     * A tree holds one quadrant on each side of its root. So the feature with fewer cuts goes first, and every second
     * corner at a cut is turned to face the other way, which its other feature's step makes up for.
     */
    private PairEffect pair(List<StepPair> held) {
        boolean swap = held.stream().map(StepPair::first).distinct().count()
                > held.stream().map(StepPair::second).distinct().count();
        List<StepPair> sorted = held.stream()
                .map(pair -> swap ? pair.swapped() : pair)
                .sorted(Comparator.comparing(StepPair::first, AxisStep.ORDER)
                        .thenComparing(StepPair::second, AxisStep.ORDER))
                .toList();
        List<Quadrant> quadrants = new ArrayList<>();
        boolean turned = false;
        for (int at = 0; at < sorted.size(); at++) {
            StepPair pair = sorted.get(at);
            long micro = corners.getOrDefault(swap ? pair.swapped() : pair, 0L);
            turned = at > 0 && !turned && pair.first.equals(sorted.get(at - 1).first);
            if (turned) {
                addStep(pair.second, micro);
            }
            quadrants.add(new Quadrant(
                    new Quadrant.Side(pair.first.cut, isUpwards(pair.first) != turned),
                    new Quadrant.Side(pair.second.cut, isUpwards(pair.second)),
                    (double) (turned ? -micro : micro)));
        }
        return new PairEffect(sorted.get(0).first.feature, sorted.get(0).second.feature, quadrants);
    }

    private MainEffect main(int feature, List<AxisStep> ascending) {
        double[] values = new double[ascending.size() + 1];
        long level = ascending.stream()
                .filter(step -> !isUpwards(step))
                .mapToLong(step -> steps.getOrDefault(step, 0L))
                .sum();
        values[0] = (double) level;
        for (int at = 0; at < ascending.size(); at++) {
            long micro = steps.getOrDefault(ascending.get(at), 0L);
            level += isUpwards(ascending.get(at)) ? micro : -micro;
            values[at + 1] = (double) level;
        }
        double[] cuts = ascending.stream().mapToDouble(AxisStep::cut).toArray();
        return new MainEffect(features.names().get(feature), cuts, values, 0);
    }

    private boolean isUpwards(AxisStep step) {
        return features.baseline().get(step.feature) <= step.cut;
    }
}
