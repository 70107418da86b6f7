package dev.compileml4j.stats.binning;

import dev.compileml4j.stats.ranking.Median;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A number column in bins: its ranges in ascending order, then each special value, then the missing ones. */
public final class NumberBins implements BinnedColumn {

    private final List<Double> apart;

    private final double[] thresholds;
    private final double median;
    private final char[] binOfRow;

    /** Many narrow bins. */
    public static NumberBins fine(Column.Numbers column, Folds folds, BinningRules rules) {
        return new NumberBins(
                column, folds, (values, cases) -> Thresholds.fine(values, cases, rules.thresholdDecimals()));
    }

    /** Fewer bins, at round numbers. */
    public static NumberBins round(Column.Numbers column, Folds folds, BinningRules rules) {
        return new NumberBins(
                column, folds, (values, cases) -> Thresholds.round(values, cases, rules.thresholdDecimals()));
    }

    /** The bins between the user's own ascending cuts, even if some are empty. */
    public static NumberBins at(List<Double> cuts, Column.Numbers column, Folds folds) {
        return new NumberBins(
                column,
                folds,
                (values, cases) -> cuts.stream().mapToDouble(cut -> cut + 0.0).toArray());
    }

    private NumberBins(Column.Numbers column, Folds folds, BinaryOperator<double[]> thresholdsOfValuesAndCases) {
        apart = Stream.concat(column.specialValues().stream().map(value -> value + 0.0), Stream.of(Double.NaN))
                .distinct()
                .sorted()
                .toList();
        double[] values = folds.arrange(column.values());
        int[] apartIndex = Arrays.stream(values)
                .mapToInt(value -> apart.indexOf(value + 0.0))
                .toArray();
        double[] weights = folds.weights();
        int[] ordinary = IntStream.range(0, values.length)
                .filter(row -> apartIndex[row] < 0 && weights[row] > 0)
                .toArray();
        thresholds = thresholdsOfValuesAndCases.apply(pick(values, ordinary), pick(folds.cases(), ordinary));
        median = Median.of(pick(values, ordinary), pick(weights, ordinary));
        binOfRow = new char[values.length];
        for (int row = 0; row < values.length; row++) {
            binOfRow[row] = (char) (apartIndex[row] < 0 ? binOf(values[row]) : valueBins() + apartIndex[row]);
        }
    }

    private static double[] pick(double[] values, int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
    }

    @Override
    public char[] binOfRow() {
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
