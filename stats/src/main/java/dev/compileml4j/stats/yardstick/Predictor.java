package dev.compileml4j.stats.yardstick;

import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A column as small integers.
 *
 * @param binOfRow in fold order
 * @param ordered whether the bins are ascending ranges and then one for the gaps; otherwise they are categories
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are large, and are never compared.
record Predictor(char[] binOfRow, int bins, boolean ordered) {
    /** No leaf or class rests on fewer cases. */
    static final int FEWEST_CASES = 20;

    /** At most so many ranges of about equal cases. The values are in fold order, with NaN for a gap. */
    static Predictor ranges(double[] values, Folds folds, int most) {
        int[] known = IntStream.range(0, values.length)
                .filter(row -> folds.cases()[row] > 0 && !Double.isNaN(values[row]))
                .toArray();
        DistinctValues distinct = new DistinctValues(Arrays.stream(known).mapToDouble(row -> values[row]));
        int[] indexOfRow = Arrays.stream(values).mapToInt(distinct::indexOf).toArray();
        double[] cases = new double[distinct.size() + 1];
        double left = 0;
        for (int row : known) {
            cases[indexOfRow[row]] += folds.cases()[row];
            left += folds.cases()[row];
        }
        // The last entry is for values above all that were counted.
        int[] rangeOfIndex = new int[cases.length];
        int range = 0;
        double filled = 0;
        for (int index = 0; index < distinct.size(); index++) {
            boolean roomForAll = distinct.size() - index < most - range;
            boolean full = filled + cases[index] / 2 >= left / (most - range);
            if (index > 0 && range < most - 1 && (roomForAll || full)) {
                range++;
                left -= filled;
                filled = 0;
            }
            filled += cases[index];
            rangeOfIndex[index] = range;
        }
        rangeOfIndex[distinct.size()] = range;
        char[] binOfRow = new char[values.length];
        for (int row = 0; row < values.length; row++) {
            binOfRow[row] = (char) (Double.isNaN(values[row]) ? range + 1 : rangeOfIndex[indexOfRow[row]]);
        }
        return new Predictor(binOfRow, range + 2, true);
    }
}
