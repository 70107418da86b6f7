package dev.compileml4j.stats.ranking;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The different values among some rows, in ascending order, with the rows that have each. 0 and -0 are one value. */
public final class DistinctValues {
    private final double[] values;
    private final int[] rowsBelow;

    /** @throws IllegalArgumentException if a value is NaN */
    public DistinctValues(DoubleStream ofRows) {
        // Adding zero turns -0.0 into 0.0, which sorting would otherwise tell apart.
        double[] sorted = ofRows.map(value -> value + 0.0).toArray();
        Arrays.sort(sorted);
        int rows = sorted.length;
        if (rows > 0 && Double.isNaN(sorted[rows - 1])) {
            throw new IllegalArgumentException("NaN has no rank");
        }
        rowsBelow = IntStream.rangeClosed(0, rows)
                .filter(at -> at == 0 || at == rows || sorted[at] != sorted[at - 1])
                .toArray();
        values = new double[rowsBelow.length - 1];
        Arrays.setAll(values, index -> sorted[rowsBelow[index]]);
    }

    DistinctValues(double[] values, int[] rowsBelow) {
        this.values = values;
        this.rowsBelow = rowsBelow;
    }

    public int size() {
        return values.length;
    }

    public int allRows() {
        return rowsBelow[values.length];
    }

    public double value(int index) {
        return values[index];
    }

    /** The number of distinct values below this one, which is its index if a row has it. */
    public int indexOf(double value) {
        int found = Arrays.binarySearch(values, value + 0.0);
        return found >= 0 ? found : -found - 1;
    }

    public int rows(int index) {
        return rowsBelow[index + 1] - rowsBelow[index];
    }

    /** The mean of the positions, from 0, that the rows with this value would take if all were sorted. */
    public double meanRank(int index) {
        return rowsBelow[index] + (rows(index) - 1) / 2.0;
    }
}
