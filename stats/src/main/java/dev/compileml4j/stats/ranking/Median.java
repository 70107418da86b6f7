package dev.compileml4j.stats.ranking;

import java.util.Arrays;

/** The weighted median of finite values, as a feature's baseline. */
public final class Median {
    private Median() {}

    /**
     * Leaves out NaN, infinities and rows of no weight, and gives 0 if nothing is left. Where the weight divides evenly, gives
     * the midpoint, so equal weights give the ordinary median.
     */
    public static double of(double[] values, double[] weights) {
        double[] counted = new double[values.length];
        Arrays.setAll(counted, row -> weights[row] > 0 ? values[row] : Double.NaN);
        return of(new RankedRows(counted), weights, Arrays.stream(weights).max().orElse(1));
    }

    /** The same of the rows that have a rank, all of which have some weight. */
    public static double of(RankedRows rows, double[] weights) {
        return of(rows, weights, rows.greatest(weights));
    }

    private static double of(RankedRows rows, double[] weights, double heaviest) {
        DistinctValues distinct = rows.distinct();
        int first = distinct.indexOf(-Double.MAX_VALUE);
        int end = distinct.indexOf(Double.POSITIVE_INFINITY);
        double[] mass = new double[end];
        double total = 0;
        for (int row = 0; row < weights.length; row++) {
            int rank = rows.rank(row);
            if (rank >= first && rank < end) {
                mass[rank] += weights[row] / heaviest;
                total += weights[row] / heaviest;
            }
        }

        double reached = 0;
        for (int group = first; group < end; group++) {
            reached += mass[group];
            if (reached >= total / 2) {
                boolean even = reached == total / 2 && group + 1 < end;
                return even ? distinct.value(group) / 2 + distinct.value(group + 1) / 2 : distinct.value(group);
            }
        }
        return 0;
    }
}
