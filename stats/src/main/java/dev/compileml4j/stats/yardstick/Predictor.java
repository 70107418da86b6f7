package dev.compileml4j.stats.yardstick;

import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.ranking.RankedRows;
import dev.compileml4j.stats.sample.Folds;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A column as small integers.
 *
 * @param binOfRow in fold order, as they are stored
 * @param binOfStored by stored bin, the predictor's own. Empty if they are the same
 * @param ordered whether the bins are ascending ranges and then one for the gaps; otherwise they are categories
 */
@SuppressWarnings("ArrayRecordComponent") // Predictors are never compared.
record Predictor(RowBins binOfRow, int[] binOfStored, int bins, boolean ordered) {
    /** No leaf or class rests on fewer cases. */
    static final int FEWEST_CASES = 20;

    Predictor(RowBins binOfRow, boolean ordered) {
        this(binOfRow, new int[0], binOfRow.cells(), ordered);
    }

    /** A number's ranges, with its special values among the gaps, and then its special values if it has any. */
    static List<Predictor> sharing(NumberBins number) {
        int gap = number.valueBins();
        int codes = number.specialValues().size();
        if (codes == 0) {
            return List.of(new Predictor(number.binOfRow(), true));
        }
        int[] range =
                IntStream.range(0, number.bins()).map(bin -> Math.min(bin, gap)).toArray();
        int[] code = IntStream.range(0, number.bins())
                .map(bin -> bin < gap || bin == gap + codes ? 0 : bin - gap + 1)
                .toArray();
        return List.of(
                new Predictor(number.binOfRow(), range, gap + 1, true),
                new Predictor(number.binOfRow(), code, codes + 1, false));
    }

    /** The same predictor of other rows. */
    Predictor of(RowBins otherRows) {
        return new Predictor(otherRows, binOfStored, bins, ordered);
    }

    /** From a histogram by the stored bins to one by its own. */
    GradientHistogram gather(GradientHistogram byStored) {
        return binOfStored.length == 0 ? byStored : byStored.regroup(binOfStored, bins);
    }

    /** Its own bin for a stored one. */
    int binOf(int stored) {
        return binOfStored.length == 0 ? stored : binOfStored[stored];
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
