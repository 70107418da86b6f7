package dev.compileml4j.stats.binning;

import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.ranking.Median;
import dev.compileml4j.stats.ranking.RankedRows;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A number column in bins: its ranges in ascending order, then each special value, then the missing ones. */
public final class NumberBins implements BinnedColumn {

    private final List<Double> apart;

    private final double[] thresholds;
    private final double median;
    private final RowBins binOfRow;

    /** Many narrow bins. */
    public static NumberBins fine(Column.Numbers column, Folds folds, BinningRules rules) {
        return new NumberBins(column, folds, rows -> Thresholds.fine(rows, folds.cases(), rules.thresholdDecimals()));
    }

    /** Fewer bins, at round numbers. */
    public static NumberBins round(Column.Numbers column, Folds folds, BinningRules rules) {
        return new NumberBins(column, folds, rows -> Thresholds.round(rows, folds.cases(), rules.thresholdDecimals()));
    }

    /** The bins between the user's own ascending cuts, even if some are empty. */
    public static NumberBins at(List<Double> cuts, Column.Numbers column, Folds folds) {
        return new NumberBins(
                column,
                folds,
                rows -> cuts.stream().mapToDouble(cut -> cut + 0.0).toArray());
    }

    private NumberBins(Column.Numbers column, Folds folds, Function<RankedRows, double[]> thresholdsOfOrdinary) {
        apart = Stream.concat(column.specialValues().stream().map(value -> value + 0.0), Stream.of(Double.NaN))
                .distinct()
                .sorted()
                .toList();
        double[] values = folds.arrange(column.values().toArray());
        double[] codes =
                specialValues().stream().mapToDouble(Double::doubleValue).toArray();
        double[] weights = folds.weights();
        RankedRows ranked = new RankedRows(ordinary(values, codes, weights));
        thresholds = thresholdsOfOrdinary.apply(ranked);
        median = Median.of(ranked, weights);
        binOfRow = binsOfRows(ranked, values, codes);
    }

    /** With NaN for a special value, and for a row of no weight. */
    private static double[] ordinary(double[] values, double[] codes, double[] weights) {
        double[] ordinary = values;
        for (int row = 0; row < values.length; row++) {
            if (weights[row] == 0 || Arrays.binarySearch(codes, values[row] + 0.0) >= 0) {
                // Most columns have neither, and need no copy.
                ordinary = ordinary == values ? values.clone() : ordinary;
                ordinary[row] = Double.NaN;
            }
        }
        return ordinary;
    }

    private RowBins binsOfRows(RankedRows ranked, double[] values, double[] codes) {
        char[] binOfRank = new char[ranked.distinct().size()];
        for (int cut = 0, from = 0; cut <= thresholds.length; cut++) {
            int to = cut == thresholds.length
                    ? binOfRank.length
                    : ranked.distinct().indexOf(Math.nextUp(thresholds[cut]));
            Arrays.fill(binOfRank, from, to, (char) cut);
            from = to;
        }
        return RowBins.of(values.length, bins(), row -> {
            int rank = ranked.rank(row);
            return rank == RankedRows.NONE ? binOfAny(values[row], codes) : binOfRank[rank];
        });
    }

    private int binOfAny(double value, double[] codes) {
        int position = Double.isNaN(value) ? codes.length : Arrays.binarySearch(codes, value + 0.0);
        return position < 0 ? binOf(value) : valueBins() + position;
    }

    @Override
    public RowBins binOfRow() {
        return binOfRow;
    }

    @Override
    public int valueBins() {
        return thresholds.length + 1;
    }

    @Override
    public int bins() {
        return valueBins() + apart.size();
    }

    /** The special values, in the order of their bins. */
    public List<Double> specialValues() {
        return apart.subList(0, apart.size() - 1);
    }

    public double threshold(int cut) {
        return thresholds[cut];
    }

    /** The bin of an ordinary value. */
    public int binOf(double value) {
        return Thresholds.binOf(thresholds, value);
    }

    /** The weighted median of the ordinary values. */
    public double median() {
        return median;
    }
}
