package dev.compileml4j.compiler.learn;

import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.runtime.contract.Input;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A category column in bins: one for each category, in the order of their keys, then the missing values. */
final class CategoryBins implements BinnedColumn {
    private static final int MAX_CATEGORIES = 65_000;

    private final int[] exampleRows;
    private final char[] binOfRow;

    private CategoryBins(int[] exampleRows, char[] binOfRow) {
        this.exampleRows = exampleRows;
        this.binOfRow = binOfRow;
    }

    static CategoryBins of(Column.Labels column, Folds folds) {
        List<String> keys =
                column.labels().stream().map(LabelRule.STANDARD::key).toList();
        int[] labelOfRow = column.labelOfRow();
        return of(column, folds, row -> labelOfRow[row] == Column.Labels.MISSING ? null : keys.get(labelOfRow[row]));
    }

    static CategoryBins of(Column.Codes column, Folds folds) {
        double[] values = column.values();
        if (Arrays.stream(values).anyMatch(Double::isInfinite)) {
            throw new CompileException(
                    "column \"" + column.name()
                            + "\" holds an infinite value, which cannot name a category. Replace it, or treat the column as numbers.");
        }
        return of(column, folds, row -> Double.isNaN(values[row]) ? null : Double.valueOf(values[row] + 0.0));
    }

    /** A category that only rows of no weight have is unseen, and so missing. */
    private static <K extends Comparable<K>> CategoryBins of(
            Column column, Folds folds, IntFunction<@Nullable K> keyOfSourceRow) {
        Map<K, Integer> firstRows = new TreeMap<>();
        for (int row = 0; row < folds.rows(); row++) {
            K key = keyOfSourceRow.apply(folds.sourceRow(row));
            if (key != null && folds.weights()[row] > 0) {
                firstRows.merge(key, folds.sourceRow(row), Math::min);
            }
        }
        if (firstRows.size() > MAX_CATEGORIES) {
            throw new CompileException("column \"" + column.name() + "\" has " + firstRows.size()
                    + " categories, and the limit is " + MAX_CATEGORIES + ". Group them, or ignore the column.");
        }
        Map<K, Integer> bins = new HashMap<>();
        firstRows.keySet().forEach(key -> bins.put(key, bins.size()));
        int missingBin = Math.max(1, bins.size());
        char[] binOfRow = new char[folds.rows()];
        for (int row = 0; row < binOfRow.length; row++) {
            int bin = bins.getOrDefault(keyOfSourceRow.apply(folds.sourceRow(row)), missingBin);
            binOfRow[row] = (char) bin;
        }
        return new CategoryBins(
                firstRows.values().stream().mapToInt(Integer::intValue).toArray(), binOfRow);
    }

    /** How many categories there are; none if the column is always missing. */
    int categories() {
        return exampleRows.length;
    }

    /** The first row of the source data that has a bin's category, and so gives its spelling. */
    int exampleRow(int bin) {
        return exampleRows[bin];
    }

    @Override
    public char[] binOfRow() {
        return binOfRow;
    }

    @Override
    public int valueBins() {
        return Math.max(1, categories());
    }

    @Override
    public int bins() {
        return valueBins() + 1;
    }
}
