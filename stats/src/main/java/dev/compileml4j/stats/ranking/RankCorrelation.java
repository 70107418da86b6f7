package dev.compileml4j.stats.ranking;

import java.util.Arrays;

/** Spearman's rank correlation, with tied values sharing their mean rank. */
public final class RankCorrelation {
    private RankCorrelation() {}

    /** NaN when either side is constant. */
    public static double spearman(double[] first, double[] second) {
        double[] weights = new double[first.length];
        Arrays.fill(weights, 1);
        return spearman(first, second, weights);
    }

    /** The same, where a row of weight 2 counts as two equal rows. */
    public static double spearman(double[] first, double[] second, double[] weights) {
        double[] x = centredRanks(first, weights);
        double[] y = centredRanks(second, weights);
        double xy = 0;
        double xx = 0;
        double yy = 0;
        for (int row = 0; row < x.length; row++) {
            xy += weights[row] * x[row] * y[row];
            xx += weights[row] * x[row] * x[row];
            yy += weights[row] * y[row] * y[row];
        }
        return xy / Math.sqrt(xx * yy);
    }

    /** The share of the weight below each row, with half of its ties, less one half. */
    private static double[] centredRanks(double[] values, double[] weights) {
        DistinctValues distinct = new DistinctValues(Arrays.stream(values));
        double[] below = new double[distinct.size() + 1];
        for (int row = 0; row < values.length; row++) {
            below[distinct.indexOf(values[row]) + 1] += weights[row];
        }
        for (int above = 1; above < below.length; above++) {
            below[above] += below[above - 1];
        }
        return Arrays.stream(values)
                .mapToInt(distinct::indexOf)
                .mapToDouble(at -> (below[at] + below[at + 1]) / (2 * below[distinct.size()]) - 0.5)
                .toArray();
    }
}
