package dev.compileml4j.stats.ranking;

import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;

/** How far each row pulls an AUC, from which DeLong's variance follows. */
final class RowInfluence {
    private final double[] ofRow;
    private final double casesOfRarerClass;

    private RowInfluence(double[] ofRow, double casesOfRarerClass) {
        this.ofRow = ofRow;
        this.casesOfRarerClass = casesOfRarerClass;
    }

    /** The rows must have both classes. */
    static RowInfluence of(double[] scores, double[] target, double[] weights, Sampling sampling, double auc) {
        RankedRows ranked = RankedRows.ofAll(scores);
        DistinctValues distinct = ranked.distinct();
        // Entry r covers the scores below rank r.
        double[] badBelow = new double[distinct.size() + 1];
        double[] goodBelow = new double[distinct.size() + 1];
        double badCases = 0;
        double goodCases = 0;
        for (int row = 0; row < scores.length; row++) {
            badBelow[ranked.rank(row) + 1] += weights[row] * target[row];
            goodBelow[ranked.rank(row) + 1] += weights[row] * (1 - target[row]);
            double cases = weights[row] > 0 ? sampling.cases()[row] : 0;
            badCases += cases * target[row];
            goodCases += cases * (1 - target[row]);
        }
        for (int above = 1; above < badBelow.length; above++) {
            badBelow[above] += badBelow[above - 1];
            goodBelow[above] += goodBelow[above - 1];
        }
        double bad = badBelow[distinct.size()];
        double good = goodBelow[distinct.size()];
        double[] influence = new double[scores.length];
        for (int row = 0; row < scores.length; row++) {
            double beats = (goodBelow[ranked.rank(row)] + goodBelow[ranked.rank(row) + 1]) / 2 / good;
            double beaten = 1 - (badBelow[ranked.rank(row)] + badBelow[ranked.rank(row) + 1]) / 2 / bad;
            influence[row] = weights[row] / bad * target[row] * (beats - auc) * bessel(badCases)
                    + weights[row] / good * (1 - target[row]) * (beaten - auc) * bessel(goodCases);
        }
        return new RowInfluence(influence, Math.min(badCases, goodCases));
    }

    private static double bessel(double cases) {
        return Math.sqrt(cases / Math.max(cases - 1, cases / 2));
    }

    /** The pull on the difference between this AUC and another of the same rows. */
    RowInfluence minus(RowInfluence other) {
        double[] difference = new double[ofRow.length];
        Arrays.setAll(difference, row -> ofRow[row] - other.ofRow[row]);
        return new RowInfluence(difference, casesOfRarerClass);
    }

    double casesOfRarerClass() {
        return casesOfRarerClass;
    }

    /** Of the AUC. A cluster's rows are summed before they are squared. */
    double variance(Sampling sampling) {
        double[] ofCluster = new double[ofRow.length];
        double variance = 0;
        for (int row = 0; row < ofRow.length; row++) {
            if (sampling.part()[row] == Sampling.WHOLE) {
                ofCluster[sampling.cluster()[row]] += ofRow[row];
            } else {
                variance += ofRow[row] * ofRow[row] / sampling.cases()[row];
            }
        }
        return Arrays.stream(ofCluster).map(sum -> sum * sum).reduce(variance, Double::sum);
    }
}
