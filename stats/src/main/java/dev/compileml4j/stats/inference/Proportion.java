package dev.compileml4j.stats.inference;

import java.util.Optional;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** So many rows out of so many. Its intervals rest on Wilson's, which keeps its coverage for rare events and few rows. */
public record Proportion(long count, long total) {
    private static final double Z = NormalDistribution.of(0, 1).inverseSurvivalProbability((1 - 0.95) / 2);

    public Proportion {
        if (count < 0 || count > total) {
            throw new IllegalArgumentException(count + " of " + total + " is not a proportion");
        }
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
        double rate = count / (double) total;
        double centre = (count + Z * Z / 2) / (total + Z * Z);
        double halfWidth = Z * Math.sqrt(count * (1 - rate) + Z * Z / 4) / (total + Z * Z);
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
