package dev.compileml4j.stats.ranking;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The weighted median of finite values, as a feature's baseline. */
public final class Median {
    private Median() {}

    /**
     * Leaves out NaN, infinities and rows of no weight, and gives 0 if nothing is left. Where the weight divides evenly, gives
     * the midpoint, so equal weights give the ordinary median.
     */
    public static double of(double[] values, double[] weights) {
        int[] rows = IntStream.range(0, values.length)
                .filter(row -> Double.isFinite(values[row]) && weights[row] > 0)
                .toArray();
        DistinctValues distinct = new DistinctValues(Arrays.stream(rows).mapToDouble(row -> values[row]));
        double heaviest = Arrays.stream(weights).max().orElse(1);
        double[] mass = new double[distinct.size()];
        double total = 0;
        for (int row : rows) {
            mass[distinct.indexOf(values[row])] += weights[row] / heaviest;
            total += weights[row] / heaviest;
        }
        double reached = 0;
        for (int group = 0; group < mass.length; group++) {
            reached += mass[group];
            if (reached >= total / 2) {
                boolean even = reached == total / 2 && group + 1 < mass.length;
                return even ? distinct.value(group) / 2 + distinct.value(group + 1) / 2 : distinct.value(group);
            }
        }
        return 0;
    }
}
