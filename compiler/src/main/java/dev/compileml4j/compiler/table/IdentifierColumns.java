package dev.compileml4j.compiler.table;

import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.ranking.RankedRows;
import dev.compileml4j.stats.sample.Column;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Recognises a column that names its rows, or the people in them, and does not describe them. */
final class IdentifierColumns {
    /** Fewer values may all differ by chance. */
    static final int FEWEST_VALUES = 30;

    private static final Pattern UUID_OR_EMAIL = Pattern.compile(
            "\\{?\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}}?|[^@\\s]++@[^@\\s.]++\\.[^@\\s]++");

    private static final double NEARLY_ALL = 0.9;
    private static final double LONGER_THAN_A_DOUBLE = 0x1p53;
    private static final double LONGER_THAN_A_CODE = 1e40;
    private static final int DIGITS_IF_NAMED = 5;
    private static final int DIGITS_IF_UNNAMED = 9;

    private IdentifierColumns() {}

    /** @param texts the spellings that are no numbers */
    static boolean areWritten(ColumnCells cells, List<Spelling> texts) {
        if (texts.isEmpty() || !cells.isAllSpelt()) {
            return false;
        }
        int labels = cells.spellings().size();
        if (texts.size() >= FEWEST_VALUES
                && labels >= NEARLY_ALL * cells.present()
                && texts.size() >= (1 - NEARLY_ALL) * labels) {
            return true;
        }
        if (new ColumnName(cells.feature().name()).suggestsIdentifier() && fewRowsEach(labels, cells.present())) {
            return true;
        }
        return texts.stream()
                        .filter(text -> UUID_OR_EMAIL.matcher(text.text()).matches())
                        .count()
                >= NEARLY_ALL * labels;
    }

    /** A row counter or an account number. An amount may also differ in every row, but not in these ways. */
    static boolean areCounted(double[] values, ColumnName name) {
        if (values.length == 0 || name.suggestsQuantity() || !areCounts(values)) {
            return false;
        }
        DistinctValues sorted = new RankedRows(values).distinct();
        int distinct = sorted.size();
        if (name.suggestsIdentifier() && fewRowsEach(distinct, values.length)) {
            return true;
        }
        if (distinct < FEWEST_VALUES) {
            return false;
        }
        // Amounts that filled half of their range would repeat.
        if (distinct == values.length && sorted.value(distinct - 1) - sorted.value(0) < 2.0 * values.length) {
            return true;
        }
        boolean named = name.suggestsNumberedThing();
        boolean ownValues = named ? fewRowsEach(distinct, values.length) : distinct >= NEARLY_ALL * values.length;
        return ownValues && haveOneLength(values, named ? DIGITS_IF_NAMED : DIGITS_IF_UNNAMED);
    }

    /** Whether most of the numbers are so long that they lost digits as they were read. */
    static boolean areTooLong(double[] values) {
        int tooLong = 0;
        for (double value : values) {
            tooLong += value >= LONGER_THAN_A_DOUBLE && value < LONGER_THAN_A_CODE ? 1 : 0;
        }
        return tooLong > values.length / 2;
    }

    private static boolean areCounts(double[] values) {
        for (double value : values) {
            if (!(value >= 0 && value == Math.rint(value) && Double.isFinite(value))) {
                return false;
            }
        }
        return true;
    }

    private static boolean fewRowsEach(int distinct, int rows) {
        return distinct >= FEWEST_VALUES && (long) distinct * Column.FEWEST_ROWS_OF_A_LABEL > rows;
    }

    /** Random digits lose a leading zero in one number of ten. Amounts vary more in length, and are often round. */
    private static boolean haveOneLength(double[] values, int fewestDigits) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int digits = Long.toString((long) sorted[sorted.length - 1]).length();
        int ofTheShorter = Long.toString((long) sorted[sorted.length / 5]).length();
        long round = Arrays.stream(sorted).filter(value -> value % 10 == 0).count();
        return digits >= fewestDigits && ofTheShorter == digits && round < sorted.length / 2;
    }
}
