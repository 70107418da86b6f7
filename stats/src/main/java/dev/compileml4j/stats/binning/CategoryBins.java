package dev.compileml4j.stats.binning;

import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Folds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A category column in bins: one for each label with enough rows, in the order of their keys, then "other" for all the
 * rest, then the missing values.
 */
public final class CategoryBins implements BinnedColumn {
    /** Past this many, the commonest are kept. */
    private static final int MAX_LABELS = 10_000;

    private record Occurrences(int firstRow, double cases) {
        Occurrences plus(Occurrences more) {
            return new Occurrences(Math.min(firstRow, more.firstRow), cases + more.cases);
        }
    }

    private final int[] exampleRows;
    private final long pooledCases;
    private final boolean hasOther;
    private final RowBins binOfRow;

    static CategoryBins of(Column.Labels column, Folds folds, boolean rejectMissing) {
        List<String> keys =
                column.labels().stream().map(LabelRule.STANDARD::key).toList();
        int[] labelOfRow = column.labelOfRow();
        IntFunction<@Nullable String> key =
                row -> labelOfRow[row] == Column.Labels.MISSING ? null : keys.get(labelOfRow[row]);
        return new CategoryBins(folds, key, rejectMissing);
    }

    static CategoryBins of(Column.Codes column, Folds folds, boolean rejectMissing) {
        double[] values = column.values().toArray();
        IntFunction<@Nullable Double> key = row -> Double.isNaN(values[row]) ? null : Double.valueOf(values[row] + 0.0);
        return new CategoryBins(folds, key, rejectMissing);
    }

    private <K extends Comparable<K>> CategoryBins(
            Folds folds, IntFunction<@Nullable K> keyOfSourceRow, boolean rejectMissing) {
        Map<K, Occurrences> seen = new HashMap<>();
        for (int row = 0; row < folds.rows(); row++) {
            K key = keyOfSourceRow.apply(folds.sourceRow(row));
            if (key != null && folds.weights()[row] > 0) {
                seen.merge(key, new Occurrences(folds.sourceRow(row), folds.cases()[row]), Occurrences::plus);
            }
        }
        Map<K, Occurrences> common = new HashMap<>(seen);
        common.entrySet()
                .removeIf(label -> Math.round(label.getValue().cases()) < Column.FEWEST_ROWS_OF_A_LABEL
                        || !canBeStored(label.getKey()));
        common.keySet().removeAll(folds.sampling().heldByFew(common.keySet(), keyOfSourceRow));
        List<Map.Entry<K, Occurrences>> kept = common.entrySet().stream()
                .sorted(Map.Entry.<K, Occurrences>comparingByValue((a, b) -> Double.compare(b.cases(), a.cases()))
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_LABELS)
                .sorted(Map.Entry.comparingByKey())
                .toList();
        exampleRows =
                kept.stream().mapToInt(label -> label.getValue().firstRow()).toArray();

        // The reject policy refuses an unseen label, but only where none that training met would be refused with it.
        hasOther = kept.size() < seen.size() || !rejectMissing;

        Map<K, Integer> bins = new HashMap<>();
        kept.forEach(label -> bins.put(label.getKey(), bins.size()));
        char[] binByRow = new char[folds.rows()];
        double pooled = 0;
        for (int row = 0; row < binByRow.length; row++) {
            K key = keyOfSourceRow.apply(folds.sourceRow(row));
            binByRow[row] = (char) (key == null ? valueBins() : bins.getOrDefault(key, labels()));
            pooled += key == null || bins.containsKey(key) ? 0 : folds.cases()[row];
        }
        pooledCases = Math.round(pooled);
        binOfRow = RowBins.of(binByRow.length, bins(), row -> binByRow[row]);
    }

    /** JSON has no infinity. */
    private static boolean canBeStored(Comparable<?> key) {
        return !(key instanceof Double number && number.isInfinite());
    }

    /** How many labels have a bin of their own. Those bins come first. */
    public int labels() {
        return exampleRows.length;
    }

    public OptionalInt otherBin() {
        return hasOther ? OptionalInt.of(labels()) : OptionalInt.empty();
    }

    /** Whether there is an "other", and too few rows in it to say anything of its risk. */
    public boolean otherLacksEvidence() {
        return hasOther && pooledCases < Column.FEWEST_ROWS_OF_A_LABEL;
    }

    /** The first row of the source data that has a bin's label, and so gives its spelling. */
    public int exampleRow(int bin) {
        return exampleRows[bin];
    }

    @Override
    public RowBins binOfRow() {
        return binOfRow;
    }

    @Override
    public int valueBins() {
        return Math.max(1, labels() + (hasOther ? 1 : 0));
    }

    @Override
    public int bins() {
        return valueBins() + 1;
    }
}
