package dev.compileml4j.xlsx;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.block.UnusableValue;
import dev.compileml4j.data.number.NumberSyntax;
import dev.compileml4j.xlsx.SheetRows.SheetRow;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns in which a format scales some record's number. A bare number there may have lost that format, as pasted
 * values do, or may have been typed as the others are shown. Beside 13%, 0.15 could thus be 15% or 0.15%.
 */
final class ScaledColumns {
    private final Map<Integer, Sentence> doubtOfColumn = new HashMap<>();

    /** Takes a record, and never a title or a total: a bad rate under a column of 0 and 1 says nothing of those. */
    void add(SheetRow record) {
        for (int column = 0; column < record.values().size(); column++) {
            if (record.values().get(column) instanceof ScaledNumber scaled && !doubtOfColumn.containsKey(column)) {
                doubtOfColumn.put(
                        column,
                        Sentence.of(
                                "lacks the format that shows line " + record.number() + " as " + scaled
                                        + ", so its scale is not known. Give the whole column one format, and check its values"));
            }
        }
    }

    /** A record's values as a table holds them. */
    @Nullable
    Object[] valuesOf(SheetRow record) {
        @Nullable Object[] values = record.values().toArray();
        doubtOfColumn.forEach((column, doubt) -> {
            Object value = values[column];
            if (value != null && dependsOnScale(value)) {
                values[column] = new UnusableValue("#" + value, doubt);
            }
        });
        for (int column = 0; column < values.length; column++) {
            if (values[column] instanceof ScaledNumber scaled) {
                values[column] = scaled.text();
            }
        }
        return values;
    }

    /** Whether it is a bare number other than zero, be it stored as text with either decimal mark. */
    private static boolean dependsOnScale(Object value) {
        if (value instanceof String text) {
            char[] digits = text.replace(',', '.').toCharArray();
            double number = digits.length == 0 ? 0 : NumberSyntax.IMPLIED_POINT.parse(digits, 0, digits.length);
            return Double.isFinite(number) && number != 0;
        }
        return value instanceof Number number && number.doubleValue() != 0;
    }
}
