package dev.compileml4j.stats.binning;

import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.ranking.RankedRows;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;

/** Chooses where a number column may be split, from its values alone: near quantiles, at short decimals. */
public final class Thresholds {
    private static final int FINE_BINS = 96;

    private static final int ROUND_BINS = 32;

    /** How far a threshold may stray from its quantile to be shorter, as a share of its bin. */
    private static final double SLACK = 0.35;

    private static final double ROUND_SLACK = 1.25;

    private final DistinctValues distinct;
    private final double[] cases;
    private final OptionalInt decimals;
    private final boolean round;
    private final int bins;

    private Thresholds(DistinctValues distinct, double[] cases, OptionalInt decimals, boolean round) {
        this.distinct = distinct;
        this.cases = cases;
        this.decimals = decimals;
        this.round = round;
        bins = round ? ROUND_BINS : FINE_BINS;
    }

    /** Finite and ascending, with some of the values in every bin. Each row counts for so many cases. */
    static double[] fine(RankedRows rows, double[] cases, OptionalInt decimals) {
        return new Thresholds(rows.distinct(), rows.sums(cases), decimals, false).choose();
    }

    /** The same, but fewer, and at the numbers that people would pick, such as 30 or 25,000. */
    static double[] round(RankedRows rows, double[] cases, OptionalInt decimals) {
        return new Thresholds(rows.distinct(), rows.sums(cases), decimals, true).choose();
    }

    private double[] choose() {
        return separating(distinct.size() <= bins ? inEveryGap() : nearQuantiles());
    }

    /**
     * The bin of a value among any ascending thresholds: the number of them below it. So a value that equals a threshold is
     * in the lower bin, and NaN is in the last. {@code Arrays.binarySearch} would tell 0 from -0.
     */
    public static int binOf(double[] thresholds, double value) {
        int low = 0;
        // The halves depend on the length alone, and a comparison becomes a number, so no branch is hard to predict.
        for (int left = thresholds.length; left > 0; left /= 2) {
            low += (value <= thresholds[low + left / 2] ? 0 : 1) * (left - left / 2);
        }
        return low;
    }

    private DoubleStream inEveryGap() {
        DoubleStream.Builder thresholds = DoubleStream.builder();
        for (int index = 1; index < distinct.size(); index++) {
            thresholds.add(between(index - 1, index));
        }
        return thresholds.build();
    }

    /** A value common enough to fill a bin gets one to itself, and the other values share the quantiles. */
    private DoubleStream nearQuantiles() {
        DoubleStream.Builder thresholds = DoubleStream.builder();
        double fullBin = Math.max(2, Math.floor(Arrays.stream(cases).sum() / bins));
        double slack = round ? ROUND_SLACK : SLACK;
        double[] reached = new double[distinct.size()];
        double mass = 0;
        for (int index = 0; index < distinct.size(); index++) {
            mass += Math.min(cases[index], fullBin);
            reached[index] = mass;
            if (cases[index] > fullBin) {
                // A round cut may lie a little further down: 95 reads better than 99 below a common value of 100.
                int below = round ? binOf(Arrays.copyOf(reached, index), mass - 2 * fullBin) : index;
                thresholds.add(between(Math.max(Math.min(below, index - 1), 0), index));
                thresholds.add(between(index, Math.min(index + 1, distinct.size() - 1)));
            }
        }
        for (int cut = 1; cut < bins; cut++) {
            int low = Math.min(binOf(reached, mass * quantile(cut - slack)), distinct.size() - 2);
            int high = Math.max(binOf(reached, mass * quantile(cut + slack)), low + 1);
            thresholds.add(between(low, Math.min(high, distinct.size() - 1)));
        }
        return thresholds.build();
    }

    /** Bins narrow towards both ends, where risk changes fastest. */
    private double quantile(double cut) {
        double even = Math.max(0, Math.min(1, cut / bins));
        return 0.1 * even + 0.9 * even * even * (3 - 2 * even);
    }

    /** A short decimal between two of the distinct values. A fine one is not itself a value, if decimals allow. */
    private double between(int low, int high) {
        if (round && low < high && Double.isFinite(distinct.value(low)) && Double.isFinite(distinct.value(high))) {
            return roundFrom(distinct.value(low), distinct.value(high));
        }
        double threshold = shortestBetween(distinct.value(low), distinct.value(high));
        int hit = distinct.indexOf(threshold);
        boolean isValue = hit > low && hit < high && distinct.value(hit) == threshold;
        return isValue ? shortestBetween(threshold, distinct.value(hit + 1)) : threshold;
    }

    /** The roundest number in the gap, if it has no more decimals than are allowed. */
    private double roundFrom(double low, double high) {
        double roundest = roundest(low, high);
        boolean allowed = decimals.isEmpty() || rounded(new BigDecimal(roundest), decimals.getAsInt()) == roundest;
        return allowed ? roundest : shortestBetween(low, high);
    }

    /** From {@code low} up to but not including {@code high}: a multiple of the largest of ..., 100, 50, 10, 5, 1, ... Both are finite. */
    public static double roundest(double low, double high) {
        BigDecimal least = new BigDecimal(ShortestDouble.toString(low));
        BigDecimal largest = new BigDecimal(Math.max(Math.abs(low), Math.abs(high)));
        for (int scale = largest.scale() - largest.precision(); ; scale++) {
            for (int digit : new int[] {5, 1}) {
                BigDecimal unit = BigDecimal.valueOf(digit, scale);
                double cut = rounded(least.divide(unit, 0, RoundingMode.CEILING).multiply(unit), scale);
                if (cut < high) {
                    return cut;
                }
            }
        }
    }

    private double shortestBetween(double low, double high) {
        // Beside an infinity, stay close to the finite value.
        double from = finite(Double.isInfinite(low) ? finite(high) - Math.abs(finite(high)) - 1 : low);
        double to = finite(Double.isInfinite(high) ? finite(low) + Math.abs(finite(low)) + 1 : high);
        BigDecimal middle = new BigDecimal(from / 2 + to / 2);
        BigDecimal largest = new BigDecimal(Math.max(Math.abs(from), Math.abs(to)));
        int coarsest = largest.scale() - largest.precision();
        int finest = Math.min(decimals.orElse(Integer.MAX_VALUE), coarsest + 18);
        for (int scale = coarsest; scale <= finest; scale++) {
            double candidate = rounded(middle, scale);
            if (candidate > from && candidate < to) {
                return candidate;
            }
        }
        // Nothing allowed lies strictly inside the gap. Its lower end separates it too, if that is allowed.
        return decimals.isPresent() ? rounded(new BigDecimal(from), decimals.getAsInt()) : from;
    }

    private static double rounded(BigDecimal value, int scale) {
        return Double.parseDouble(value.setScale(scale, RoundingMode.HALF_EVEN).toString()) + 0.0;
    }

    private static double finite(double value) {
        return Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value));
    }

    /** Drops the candidates that would leave a bin empty. */
    private double[] separating(DoubleStream candidates) {
        DoubleStream.Builder kept = DoubleStream.builder();
        int below = 0;
        for (double threshold : candidates.sorted().toArray()) {
            int atOrBelow = distinct.indexOf(Math.nextUp(threshold));
            if (atOrBelow > below && atOrBelow < distinct.size()) {
                kept.add(threshold);
                below = atOrBelow;
            }
        }
        return kept.build().toArray();
    }
}
