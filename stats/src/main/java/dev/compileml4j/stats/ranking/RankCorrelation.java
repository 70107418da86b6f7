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
        DistinctValues distinct = new DistinctValues(Arrays.stream(values));
        double middle = (values.length - 1) / 2.0;
        return Arrays.stream(values)
                .map(value -> distinct.meanRank(distinct.indexOf(value)) - middle)
                .toArray();
    }
}
