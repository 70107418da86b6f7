package dev.compileml4j.stats.inference;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.GammaDistribution;

/**
 * A test that two samples are spread over some cells alike. Counts need not be whole, so they may be effective ones.
 *
 * @param mean with the variance, that of the statistic when they are alike; 0 if there is nothing to test
 */
public record Homogeneity(double statistic, double mean, double variance) {
    private static final Homogeneity NONE = new Homogeneity(0, 0, 0);

    /** The likelihood-ratio test, which a few rows in a rare cell do not sway. */
    public static Homogeneity ofFewCells(double[] first, double[] second) {
        double share = sum(second) / (sum(first) + sum(second));
        double statistic = 0;
        int freedom = -1;
        for (int cell = 0; cell < first.length; cell++) {
            double both = first[cell] + second[cell];
            if (both > 0) {
                statistic += 2 * (term(first[cell], both * (1 - share)) + term(second[cell], both * share));
                freedom++;
            }
        }
        return freedom < 1 ? NONE : new Homogeneity(statistic, freedom, 2.0 * freedom);
    }

    /** Pearson's test, whose mean stays right when most cells are nearly empty. Its variance is then larger, and is binomial. */
    public static Homogeneity ofSparseCells(double[] first, double[] second) {
        double share = sum(second) / (sum(first) + sum(second));
        double spread = share * (1 - share);
        if (!(spread > 0)) {
            return NONE;
        }
        double statistic = 0;
        double excess = 0;
        int freedom = -1;
        for (int cell = 0; cell < first.length; cell++) {
            double both = first[cell] + second[cell];
            if (both > 0) {
                double gap = second[cell] - both * share;
                statistic += gap * gap / (both * spread);
                excess += (1 / spread - 6) / both;
                freedom++;
            }
        }
        return freedom < 1 ? NONE : new Homogeneity(statistic, freedom, 2.0 * freedom + Math.max(0, excess));
    }

    /** The p-value. */
    public double chance() {
        return mean == 0 ? 1 : alike().survivalProbability(statistic);
    }

    /** How far the statistic is past the value that it exceeds with this chance; 0 if it is not. */
    public double excessOver(double chance) {
        return chance() >= chance ? 0 : Math.max(0, statistic - alike().inverseSurvivalProbability(chance));
    }

    /** Chi-squared, where the variance is twice the mean. */
    private GammaDistribution alike() {
        return GammaDistribution.of(mean * mean / variance, variance / mean);
    }

    private static double term(double observed, double expected) {
        return observed == 0 ? 0 : observed * StrictMath.log(observed / expected);
    }

    private static double sum(double[] counts) {
        return Arrays.stream(counts).reduce(0, Double::sum);
    }
}
