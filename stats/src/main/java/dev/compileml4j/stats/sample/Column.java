package dev.compileml4j.stats.sample;

import dev.compileml4j.runtime.contract.NumberForm;
import java.util.Comparator;
import java.util.List;

/** One source column of the training data. Nobody changes its values. {@link StoredNumbers} says how to read them. */
@SuppressWarnings("ArrayRecordComponent") // Columns are large, and are never compared.
public sealed interface Column {
    /** A rarer label is too little to learn from, and storing or printing it would point at the people who have it. */
    int FEWEST_ROWS_OF_A_LABEL = 10;

    /** The order in which models read columns, so that neither a table's order nor its header's letter case changes them. */
    Comparator<Column> BY_NAME =
            Comparator.comparing(Column::name, String.CASE_INSENSITIVE_ORDER).thenComparing(Column::name);

    String name();

    int rows();

    /** The values of a column of quantities or of codes. */
    static StoredNumbers numbersOf(Column column) {
        return column instanceof Codes codes ? codes.values() : ((Numbers) column).values();
    }

    /**
     * Quantities, with NaN where missing. Infinite values are ordinary extremes.
     *
     * @param specialValues the codes of this column that are no quantities
     * @param trueOrFalse whether the values are 1 and 0 for the words true and false, so that nothing else is allowed
     */
    record Numbers(String name, StoredNumbers values, NumberForm form, List<Double> specialValues, boolean trueOrFalse)
            implements Column {
        public Numbers(String name, double[] values) {
            this(name, StoredNumbers.of(values));
        }

        public Numbers(String name, StoredNumbers values) {
            this(name, values, NumberForm.PLAIN, List.of(), false);
        }

        @Override
        public int rows() {
            return values.rows();
        }
    }

    /** Numbers that name categories, with NaN where missing. */
    record Codes(String name, StoredNumbers values) implements Column {
        public Codes(String name, double[] values) {
            this(name, StoredNumbers.of(values));
        }

        @Override
        public int rows() {
            return values.rows();
        }
    }

    /**
     * Text categories. Labels with one key under the standard rule become one category, and rare ones are pooled.
     *
     * @param labelOfRow an index into {@code labels}, or {@link #MISSING}
     */
    record Labels(String name, List<String> labels, int[] labelOfRow) implements Column {
        public static final int MISSING = -1;

        @Override
        public int rows() {
            return labelOfRow.length;
        }
    }
}
