package dev.compileml4j.stats.inference;

import dev.compileml4j.stats.outcomes.OutcomeCounts;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * Whether bad rates differ by more than chance. Weighted outcomes count as their effective number of rows, so
 * the exact tests are exact only without weights.
 */
public final class Significance {
    /** Each tail of a two-sided test at 5%. */
    private static final double TAIL = 0.025;

    private static final long MOST_ROWS = 2_000_000_000;

    private Significance() {}

    /** The p-value of Fisher's one-sided exact test that the rate falls from the first to the second; 1 if it does not. */
    public static double chanceOfFall(Proportion first, Proportion second) {
        long firstRows = Math.round(first.effectiveTotal());
        long firstBads = Math.round(first.effectiveCount());
        long secondRows = Math.round(second.effectiveTotal());
        long secondBads = Math.round(second.effectiveCount());
        if ((double) secondBads * (double) firstRows >= (double) firstBads * (double) secondRows) {
            return 1;
        }
        // Very uneven weights can stand for more rows than the distribution takes. Fewer only make the test cautious.
        long divisor = 1 + (firstRows + secondRows) / MOST_ROWS;
        int drawn = (int) (secondRows / divisor);
        int drawnBads = (int) (secondBads / divisor);
        return HypergeometricDistribution.of(
                        (int) (firstRows / divisor) + drawn, (int) (firstBads / divisor) + drawnBads, drawn)
                .cumulativeProbability(drawnBads);
    }

    /** The exact binomial test of a count against the rate expected: twice the smaller tail, which can exceed 1. */
    public static double chanceOfCount(Proportion observed, double expectedRate) {
        double count = observed.effectiveCount();
        double rest = observed.effectiveTotal() - count;
        return 2 * Math.min(atLeast(count, rest, expectedRate), atLeast(rest, count, 1 - expectedRate));
    }

    /** The binomial tail, through the beta distribution, which also takes a count that is not whole. */
    private static double atLeast(double count, double rest, double rate) {
        return count <= 0
                ? 1
                : BetaDistribution.of(count, Math.max(0, rest) + 1).cumulativeProbability(rate);
    }

    /**
     * Twice the upper tail of Student's t, for an excess whose standard error was estimated from so many cases. It is 1 if
     * there is no excess, or if the cases are too few to estimate an error.
     */
    public static double chanceOfExcess(double excess, double standardError, double cases) {
        if (!(excess > 0) || cases < 2) {
            return 1;
        }
        return standardError == 0 ? 0 : 2 * TDistribution.of(cases - 1).survivalProbability(excess / standardError);
    }

    /** The chance that a chi-squared statistic is larger than this. */
    public static double chanceOfChiSquared(int degreesOfFreedom, double statistic) {
        return ChiSquaredDistribution.of(degreesOfFreedom).survivalProbability(statistic);
    }

    /** The value that a chi-squared statistic exceeds with the given chance. */
    public static double chiSquaredLimit(int degreesOfFreedom, double chance) {
        return ChiSquaredDistribution.of(degreesOfFreedom).inverseSurvivalProbability(chance);
    }

    /** The likelihood-ratio statistic for two bad rates against one: chi-squared with one degree of freedom. */
    public static double likelihoodRatio(OutcomeCounts first, OutcomeCounts second) {
        OutcomeCounts both = first.plus(second);
        double gain = first.logLikelihood() + second.logLikelihood() - both.logLikelihood();
        return 2 * gain * both.effectiveRows() / both.weight();
    }

    /** Whether the first group's 95% Jeffreys interval lies wholly below the second's. */
    public static boolean jeffreysBelow(OutcomeCounts first, OutcomeCounts second) {
        return jeffreys(first).inverseSurvivalProbability(TAIL)
                < jeffreys(second).inverseCumulativeProbability(TAIL);
    }

    /** Whether the first group has the lower bad rate, by Welch's two-sided test at 5%. */
    public static boolean welchBelow(OutcomeCounts first, OutcomeCounts second) {
        double rise = second.boundedBadRate() - first.boundedBadRate();
        if (first.effectiveRows() < 2 || second.effectiveRows() < 2 || rise <= 0) {
            return false;
        }
        double a = varianceOfRate(first);
        double b = varianceOfRate(second);
        if (a + b == 0) {
            return true;
        }
        double freedom =
                (a + b) * (a + b) / (a * a / (first.effectiveRows() - 1) + b * b / (second.effectiveRows() - 1));
        return TDistribution.of(freedom).survivalProbability(rise / Math.sqrt(a + b)) < TAIL;
    }

    private static BetaDistribution jeffreys(OutcomeCounts group) {
        double rows = group.effectiveRows();
        double rate = group.boundedBadRate();
        return BetaDistribution.of(rows * rate + 0.5, rows * (1 - rate) + 0.5);
    }

    private static double varianceOfRate(OutcomeCounts group) {
        double rate = group.boundedBadRate();
        return rate * (1 - rate) / (group.effectiveRows() - 1);
    }
}
