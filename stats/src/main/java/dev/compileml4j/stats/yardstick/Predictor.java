package dev.compileml4j.stats.yardstick;

import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.ranking.RankedRows;
import dev.compileml4j.stats.sample.Folds;

/**
 * A column as small integers.
 *
 * @param binOfRow in fold order
 * @param ordered whether the bins are ascending ranges and then one for the gaps; otherwise they are categories
 */
record Predictor(RowBins binOfRow, boolean ordered) {
    /** No leaf or class rests on fewer cases. */
    static final int FEWEST_CASES = 20;

    int bins() {
        return binOfRow.cells();
    }

    /** At most so many ranges of about equal cases. The values are in fold order, with NaN for a gap. */
    static Predictor ranges(double[] values, Folds folds, int most) {
        double[] counted = new double[values.length];
        for (int row = 0; row < values.length; row++) {
            counted[row] = folds.cases()[row] > 0 ? values[row] : Double.NaN;
        }
        RankedRows ranked = new RankedRows(counted);
        DistinctValues distinct = ranked.distinct();
        double[] cases = ranked.sums(folds.cases());
        double left = 0;
        for (int row = 0; row < values.length; row++) {
            left += Double.isNaN(counted[row]) ? 0 : folds.cases()[row];
        }

        // The last entry is for values above all that were counted.
        int[] rangeOfIndex = new int[cases.length + 1];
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
        int gap = range + 1;
        return new Predictor(
                RowBins.of(values.length, gap + 1, row -> {
                    if (Double.isNaN(values[row])) {
                        return gap;
                    }
                    return rangeOfIndex[
                            ranked.rank(row) == RankedRows.NONE ? distinct.indexOf(values[row]) : ranked.rank(row)];
                }),
                true);
    }
}
