package dev.compileml4j.stats.binning;

import dev.compileml4j.stats.ranking.DistinctValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;

/** Chooses where a number column may be split, from its values alone: near quantiles, at short decimals. */
public final class Thresholds {
    private static final int BINS = 96;

    /** How far a threshold may stray from its quantile to be shorter, as a share of its bin. */
    private static final double SLACK = 0.35;

    private final DistinctValues distinct;
    private final OptionalInt decimals;

    private Thresholds(double[] values, OptionalInt decimals) {
        this.distinct = new DistinctValues(Arrays.stream(values));
        this.decimals = decimals;
    }

    /** Finite and ascending, with some of the values in every bin. */
    public static double[] of(double[] values, OptionalInt decimals) {
        Thresholds thresholds = new Thresholds(values, decimals);
        return thresholds.separating(
                thresholds.distinct.size() <= BINS ? thresholds.inEveryGap() : thresholds.nearQuantiles(values.length));
    }

    /**
     * The bin of a value among any ascending thresholds: the number of them below it. So a value that equals a threshold is
     * in the lower bin, and NaN is in the last. {@code Arrays.binarySearch} would tell 0 from -0.
     */
    public static int binOf(double[] thresholds, double value) {
        int low = 0;
        int high = thresholds.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (value <= thresholds[middle]) {
                high = middle;
            } else {
                low = middle + 1;
            }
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
    private DoubleStream nearQuantiles(int rows) {
        DoubleStream.Builder thresholds = DoubleStream.builder();
        int fullBin = Math.max(2, rows / BINS);
        double[] reached = new double[distinct.size()];
        double mass = 0;
        for (int index = 0; index < distinct.size(); index++) {
            mass += Math.min(distinct.rows(index), fullBin);
            reached[index] = mass;
            if (distinct.rows(index) > fullBin) {
                thresholds.add(between(Math.max(index - 1, 0), index));
                thresholds.add(between(index, Math.min(index + 1, distinct.size() - 1)));
            }
        }
        for (int cut = 1; cut < BINS; cut++) {
            int low = Math.min(binOf(reached, mass * quantile(cut - SLACK)), distinct.size() - 2);
            int high = Math.max(binOf(reached, mass * quantile(cut + SLACK)), low + 1);
            thresholds.add(between(low, high));
        }
        return thresholds.build();
    }

    /** Bins narrow towards both ends, where risk changes fastest. */
    private static double quantile(double cut) {
        double even = cut / BINS;
        return 0.1 * even + 0.9 * even * even * (3 - 2 * even);
    }

    /** A short decimal between two of the distinct values that, if decimals allow, is not itself a value. */
    private double between(int low, int high) {
        double threshold = shortestBetween(distinct.value(low), distinct.value(high));
        int hit = distinct.indexOf(threshold);
        boolean isValue = hit > low && hit < high && distinct.value(hit) == threshold;
        return isValue ? shortestBetween(threshold, distinct.value(hit + 1)) : threshold;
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
