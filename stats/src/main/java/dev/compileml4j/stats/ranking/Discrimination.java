package dev.compileml4j.stats.ranking;

import dev.compileml4j.stats.outcomes.OutcomeTable;
import java.util.Arrays;

/**
 * How well a score separates bad outcomes from good ones, where a higher score means more risk. Both figures are NaN
 * when there is only one class.
 *
 * @param auc the chance that a bad row outscores a good one, a tie counting half
 * @param ks the widest gap between the two classes' cumulative distributions
 */
public record Discrimination(double auc, double ks) {
    public static Discrimination of(double[] scores, double[] target) {
        double[] weights = new double[scores.length];
        Arrays.fill(weights, 1);
        return of(scores, target, weights);
    }

    /** A row with a target of p counts as bad with a share p of its weight, and as good with the rest. */
    public static Discrimination of(double[] scores, double[] target, double[] weights) {
        RankedRows ranked = RankedRows.ofAll(scores);
        DistinctValues distinct = ranked.distinct();
        double heaviest = Arrays.stream(weights).max().orElse(1);
        // Not an OutcomeTable: a score can differ in every row, and these two sums need less than half its memory.
        double[] bad = new double[distinct.size()];
        double[] good = new double[distinct.size()];
        for (int row = 0; row < scores.length; row++) {
            int group = ranked.rank(row);
            double weight = weights[row] / heaviest;
            bad[group] += weight * target[row];
            good[group] += weight * (1 - target[row]);
        }
        return ofGroups(bad, good);
    }

    /** From a table whose cells are in ascending order of score. */
    public static Discrimination of(OutcomeTable table) {
        double[] bad = new double[table.size()];
        double[] good = new double[table.size()];
        for (int cell = 0; cell < bad.length; cell++) {
            bad[cell] = table.cell(cell).badWeight();
            good[cell] = table.cell(cell).goodWeight();
        }
        return ofGroups(bad, good);
    }

    /** From the bad and good counts of groups in ascending order of score, such as bands. */
    public static Discrimination ofGroups(double[] bad, double[] good) {
        double allBad = 0;
        double allGood = 0;
        for (int group = 0; group < bad.length; group++) {
            allBad += bad[group];
            allGood += good[group];
        }
        if (!(allBad > 0 && allGood > 0)) {
            return new Discrimination(Double.NaN, Double.NaN);
        }
        double badBelow = 0;
        double goodBelow = 0;
        double wins = 0;
        double ks = 0;
        for (int group = 0; group < bad.length; group++) {
            wins += bad[group] * (goodBelow + good[group] / 2);
            badBelow += bad[group];
            goodBelow += good[group];
            ks = Math.max(ks, Math.abs(goodBelow / allGood - badBelow / allBad));
        }
        return new Discrimination(wins / allBad / allGood, ks);
    }

    public double gini() {
        return 2 * auc - 1;
    }
}
