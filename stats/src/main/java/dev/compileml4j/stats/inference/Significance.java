package dev.compileml4j.stats.inference;

import dev.compileml4j.stats.outcomes.OutcomeCounts;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * Whether bad rates differ by more than chance. The exact tests take counts of rows. The others take weighted outcomes, and
 * count them as their effective number of rows.
 */
public final class Significance {
    /** Each tail of a two-sided test at 5%. */
    private static final double TAIL = 0.025;

    private Significance() {}

    /** The p-value of Fisher's one-sided exact test that the rate falls from the first to the second; 1 if it does not. */
    public static double chanceOfFall(Proportion first, Proportion second) {
        if (second.count() * first.total() >= first.count() * second.total()) {
            return 1;
        }
        int rows = (int) (first.total() + second.total());
        int bads = (int) (first.count() + second.count());
        return HypergeometricDistribution.of(rows, bads, (int) second.total())
                .cumulativeProbability((int) second.count());
    }

    /** The exact binomial test of a count against the rate expected: twice the smaller tail, which can exceed 1. */
    public static double chanceOfCount(Proportion observed, double expectedRate) {
        BinomialDistribution expected = BinomialDistribution.of((int) observed.total(), expectedRate);
        int count = (int) observed.count();
        return 2 * Math.min(expected.cumulativeProbability(count), expected.survivalProbability(count - 1));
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
