package dev.compileml4j.stats.inference;

import java.util.Optional;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * So many rows out of so many. Its intervals rest on Wilson's, which keeps its coverage for rare events and few rows.
 *
 * @param effectiveCount with the next, the unweighted rows that would give the same rate with the same variance
 */
public record Proportion(long count, long total, double effectiveCount, double effectiveTotal) {
    private static final double Z = NormalDistribution.of(0, 1).inverseSurvivalProbability((1 - 0.95) / 2);

    public Proportion {
        if (count < 0 || count > total) {
            throw new IllegalArgumentException(count + " of " + total + " is not a proportion");
        }
    }

    /** Of rows that each count once. */
    public Proportion(long count, long total) {
        this(count, total, (double) count, (double) total);
    }

    /**
     * The weighted share of one part of some rows. Kish's size alone would misstate the variance where the two parts have
     * different weights, as they do when bad rows were oversampled.
     */
    public static Proportion of(WeightSum part, WeightSum rest) {
        WeightSum all = part.plus(rest);
        if (part.isUnweighted() && rest.isUnweighted()) {
            return new Proportion(part.rows(), all.rows());
        }
        double share = part.weight() / all.weight();
        double other = rest.weight() / all.weight();
        double size = part.rows() == 0 || rest.rows() == 0
                ? all.effectiveRows()
                : 1 / (share * other * (1 / part.effectiveRows() + 1 / rest.effectiveRows()));
        return new Proportion(part.rows(), all.rows(), share * size, size);
    }

    /** The rate with its Wilson score interval, without continuity correction. Empty when there are no rows. */
    public Optional<Interval> rate() {
        return total == 0 ? Optional.empty() : Optional.of(wilson());
    }

    /**
     * This rate over another, from their Wilson intervals (MOVER-R; Donner and Zou, 2012). Unlike the usual interval on the
     * logarithm, it holds when this count is 0. Empty when this total or the other count is 0.
     */
    public Optional<Interval> ratioTo(Proportion other) {
        if (total == 0 || other.count == 0) {
            return Optional.empty();
        }
        Interval top = wilson();
        Interval bottom = other.wilson();
        double lower = top.lower() == 0 ? 0 : lowerRatio(top, bottom);
        return Optional.of(new Interval(top.value() / bottom.value(), lower, 1 / lowerRatio(bottom, top)));
    }

    private Interval wilson() {
        double rate = effectiveCount / effectiveTotal;
        double centre = (effectiveCount + Z * Z / 2) / (effectiveTotal + Z * Z);
        double halfWidth = Z * Math.sqrt(effectiveCount * (1 - rate) + Z * Z / 4) / (effectiveTotal + Z * Z);
        // Rounding must not leave a rate of 0 or 1 outside its own interval.
        return new Interval(rate, count == 0 ? 0 : centre - halfWidth, count == total ? 1 : centre + halfWidth);
    }

    /** The published root with the square root moved below the line, where the denominator cannot vanish. */
    private static double lowerRatio(Interval top, Interval bottom) {
        double product = top.value() * bottom.value();
        double topTerm = top.lower() * (2 * top.value() - top.lower());
        double bottomTerm = bottom.upper() * (2 * bottom.value() - bottom.upper());
        return topTerm / (product + Math.sqrt(product * product - topTerm * bottomTerm));
    }
}
