package dev.compileml4j.stats.ranking;

import java.util.Arrays;

/** Rows grouped by equal value, with the groups numbered in ascending order. */
final class Ties {
    private final int[] groupOfRow;
    private final int groups;

    Ties(double[] values) {
        // Adding zero turns -0.0 into 0.0, which sorting would otherwise tell apart.
        double[] sorted = Arrays.stream(values).map(value -> value + 0.0).toArray();
        Arrays.sort(sorted);
        int distinct = 0;
        for (double value : sorted) {
            if (Double.isNaN(value)) {
                throw new IllegalArgumentException("NaN has no rank");
            }
            if (distinct == 0 || value != sorted[distinct - 1]) {
                sorted[distinct++] = value;
            }
        }
        groups = distinct;
        groupOfRow = new int[values.length];
        Arrays.setAll(groupOfRow, row -> Arrays.binarySearch(sorted, 0, groups, values[row] + 0.0));
    }

    int groups() {
        return groups;
    }

    int groupOf(int row) {
        return groupOfRow[row];
    }
}
