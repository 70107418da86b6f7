package dev.compileml4j.stats.ranking;

import java.util.Arrays;

/** Spearman's rank correlation, with tied values sharing their mean rank. */
public final class RankCorrelation {
    private RankCorrelation() {}

    /** NaN when either side is constant. */
    public static double spearman(double[] first, double[] second) {
        double[] x = centredRanks(first);
        double[] y = centredRanks(second);
        double xy = 0;
        double xx = 0;
        double yy = 0;
        for (int row = 0; row < x.length; row++) {
            xy += x[row] * y[row];
            xx += x[row] * x[row];
            yy += y[row] * y[row];
        }
        return xy / Math.sqrt(xx * yy);
    }

    private static double[] centredRanks(double[] values) {
        Ties ties = new Ties(values);
        int[] below = new int[ties.groups() + 1];
        for (int row = 0; row < values.length; row++) {
            below[ties.groupOf(row) + 1]++;
        }
        Arrays.parallelPrefix(below, Integer::sum);
        double[] ranks = new double[values.length];
        Arrays.setAll(
                ranks, row -> ((double) below[ties.groupOf(row)] + below[ties.groupOf(row) + 1] - values.length) / 2);
        return ranks;
    }
}
