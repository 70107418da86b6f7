package dev.compileml4j.stats.ranking;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.sample.Sampling;

/**
 * How well a score ranks a sample, with the 95% interval of its Gini. The variance is DeLong's, with each row's influence
 * weighted, and summed over a cluster before it is squared. All is NaN when there is only one class.
 *
 * @param giniStandardError 0 for a perfect ranking, whose interval is still wider than a point
 */
public record RankingEstimate(Interval gini, double ks, double giniStandardError) {
    static final double Z = 1.959963984540054;
    static final double TAIL = 0.025;

    /** As {@link Discrimination#of(double[], double[], double[])}. Rows of no weight do not count. */
    public static RankingEstimate of(double[] scores, double[] target, double[] weights, Sampling sampling) {
        Discrimination found = Discrimination.of(scores, target, weights);
        double auc = found.auc();
        if (Double.isNaN(auc)) {
            return new RankingEstimate(new Interval(Double.NaN, Double.NaN, Double.NaN), Double.NaN, Double.NaN);
        }
        return of(found, RowInfluence.of(scores, target, weights, sampling, auc), sampling);
    }

    static RankingEstimate of(Discrimination found, RowInfluence influence, Sampling sampling) {
        double variance = influence.variance(sampling);
        return new RankingEstimate(
                interval(found, variance, influence.casesOfRarerClass()), found.ks(), 2 * Math.sqrt(variance));
    }

    private static Interval interval(Discrimination found, double varianceOfAuc, double casesOfRarerClass) {
        double auc = found.auc();
        double lower;
        double upper;
        if (auc <= 0 || auc >= 1) {
            // No pair went the other way, which leaves no variance. The rarer class gives that many independent pairs.
            double doubt = 1 - StrictMath.pow(TAIL, 1 / casesOfRarerClass);
            lower = Math.max(0, auc - doubt);
            upper = Math.min(1, auc + doubt);
        } else {
            // Symmetric in log-odds, so that it leans away from a Gini of 1 and never passes it.
            double factor = StrictMath.exp(Z * Math.sqrt(varianceOfAuc) / (auc * (1 - auc)));
            lower = auc / (auc + (1 - auc) * factor);
            upper = auc / (auc + (1 - auc) / factor);
        }
        return new Interval(found.gini(), 2 * lower - 1, 2 * upper - 1);
    }
}
