package dev.compileml4j.stats.ranking;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;

/**
 * How well a score ranks a sample, with the 95% interval of its Gini. The variance is DeLong's, with each row's influence
 * weighted, and summed over a cluster before it is squared. All is NaN when there is only one class.
 */
public record RankingEstimate(Interval gini, double ks) {
    private static final double Z = 1.959963984540054;
    private static final double TAIL = 0.025;

    /** As {@link Discrimination#of(double[], double[], double[])}. Rows of no weight do not count. */
    public static RankingEstimate of(double[] scores, double[] target, double[] weights, Sampling sampling) {
        Discrimination found = Discrimination.of(scores, target, weights);
        double auc = found.auc();
        if (Double.isNaN(auc)) {
            return new RankingEstimate(new Interval(Double.NaN, Double.NaN, Double.NaN), Double.NaN);
        }
        double badCases = 0;
        double goodCases = 0;
        for (int row = 0; row < scores.length; row++) {
            double cases = weights[row] > 0 ? sampling.cases()[row] : 0;
            badCases += cases * target[row];
            goodCases += cases * (1 - target[row]);
        }
        double[] influence = influence(scores, target, weights, auc, badCases, goodCases);
        return new RankingEstimate(
                interval(found, variance(influence, sampling), Math.min(badCases, goodCases)), found.ks());
    }

    /** Of independent, unweighted rows of both classes, in a table whose cells are in ascending order of score. */
    static Interval giniOf(Discrimination found, OutcomeTable byScore) {
        OutcomeCounts all = byScore.total();
        double bad = all.badWeight();
        double good = all.goodWeight();
        OutcomeCounts below = OutcomeCounts.NONE;
        double variance = 0;
        for (int score = 0; score < byScore.size(); score++) {
            OutcomeCounts tied = byScore.cell(score);
            double ofBad = ((below.goodWeight() + tied.goodWeight() / 2) / good - found.auc()) * bessel(bad) / bad;
            double ofGood = (1 - (below.badWeight() + tied.badWeight() / 2) / bad - found.auc()) * bessel(good) / good;
            variance += tied.badWeight() * ofBad * ofBad + tied.goodWeight() * ofGood * ofGood;
            below = below.plus(tied);
        }
        return interval(found, variance, Math.min(bad, good));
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

    /** By row, how far it pulls the AUC. */
    private static double[] influence(
            double[] scores, double[] target, double[] weights, double auc, double badCases, double goodCases) {
        DistinctValues distinct = new DistinctValues(Arrays.stream(scores));
        int[] rank = Arrays.stream(scores).mapToInt(distinct::indexOf).toArray();
        // Entry r covers the scores below rank r.
        double[] badBelow = new double[distinct.size() + 1];
        double[] goodBelow = new double[distinct.size() + 1];
        for (int row = 0; row < scores.length; row++) {
            badBelow[rank[row] + 1] += weights[row] * target[row];
            goodBelow[rank[row] + 1] += weights[row] * (1 - target[row]);
        }
        for (int above = 1; above < badBelow.length; above++) {
            badBelow[above] += badBelow[above - 1];
            goodBelow[above] += goodBelow[above - 1];
        }
        double bad = badBelow[distinct.size()];
        double good = goodBelow[distinct.size()];
        double[] influence = new double[scores.length];
        Arrays.setAll(influence, row -> {
            double beats = (goodBelow[rank[row]] + goodBelow[rank[row] + 1]) / 2 / good;
            double beaten = 1 - (badBelow[rank[row]] + badBelow[rank[row] + 1]) / 2 / bad;
            return weights[row] / bad * target[row] * (beats - auc) * bessel(badCases)
                    + weights[row] / good * (1 - target[row]) * (beaten - auc) * bessel(goodCases);
        });
        return influence;
    }

    private static double bessel(double cases) {
        return Math.sqrt(cases / Math.max(cases - 1, cases / 2));
    }

    private static double variance(double[] influence, Sampling sampling) {
        double[] ofCluster = new double[influence.length];
        double variance = 0;
        for (int row = 0; row < influence.length; row++) {
            if (sampling.part()[row] == Sampling.WHOLE) {
                ofCluster[sampling.cluster()[row]] += influence[row];
            } else {
                variance += influence[row] * influence[row] / sampling.cases()[row];
            }
        }
        return Arrays.stream(ofCluster).map(sum -> sum * sum).reduce(variance, Double::sum);
    }
}
