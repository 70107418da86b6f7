package dev.compileml4j.governance.stats;

import dev.compileml4j.governance.Estimate;
import java.util.Optional;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** 95% confidence intervals for rates. All rest on Wilson's, which keeps its coverage for rare events and few rows. */
public final class Intervals {

    private static final double Z = NormalDistribution.of(0, 1).inverseSurvivalProbability((1 - 0.95) / 2);

    private Intervals() {}

    /** The Wilson score interval, with no continuity correction. The total must be positive. */
    public static Estimate wilson(long count, long total) {
        if (total <= 0 || count < 0 || count > total) {
            throw new IllegalArgumentException(count + " of " + total + " has no rate");
        }

        double rate = count / (double) total;
        double centre = (count + Z * Z / 2) / (total + Z * Z);
        double halfWidth = Z * Math.sqrt(count * (1 - rate) + Z * Z / 4) / (total + Z * Z);
        // Rounding must not leave a rate of 0 or 1 outside its own interval.
        return new Estimate(rate, count == 0 ? 0 : centre - halfWidth, count == total ? 1 : centre + halfWidth);
    }

    /**
     * The first rate over the second, from their Wilson intervals (MOVER-R; Donner and Zou, 2012). Unlike the usual interval on
     * the logarithm, it holds when the first count is 0. Empty when the first total or the second count is 0.
     */
    public static Optional<Estimate> ratio(Proportion first, Proportion second) {
        if (first.total() == 0 || second.count() == 0) {
            return Optional.empty();
        }
        Estimate a = wilson(first.count(), first.total());
        Estimate b = wilson(second.count(), second.total());
        double lower = a.lower() == 0 ? 0 : lowerRatio(a.value(), a.lower(), b.value(), b.upper());
        double upper = 1 / lowerRatio(b.value(), b.lower(), a.value(), a.upper());
        return Optional.of(new Estimate(a.value() / b.value(), lower, upper));
    }

    /** The published root with the square root moved below the line, where the denominator cannot vanish. */
    private static double lowerRatio(double top, double topLower, double bottom, double bottomUpper) {
        double product = top * bottom;
        double topTerm = topLower * (2 * top - topLower);
        double bottomTerm = bottomUpper * (2 * bottom - bottomUpper);
        return topTerm / (product + Math.sqrt(product * product - topTerm * bottomTerm));
    }
}
