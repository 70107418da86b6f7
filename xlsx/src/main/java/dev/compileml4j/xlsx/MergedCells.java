package dev.compileml4j.xlsx;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.block.UnusableValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/**
 * Gives merged cells their meaning, row by row. A value that is merged downwards holds for each of its rows. One that is
 * merged across belongs to its first column, and says nothing that could be trusted of the others.
 */
final class MergedCells {
    static final UnusableValue COVERED = new UnusableValue(
            "(merged)", Sentence.of("is merged with a cell to its left. Unmerge them, and give each its own value"));

    /** A range that has begun, over the positions {@code from} up to but excluding {@code to} in a row. */
    private record OpenRange(
            int firstRow,
            int lastRow,
            int from,
            int to,
            @Nullable Object value) {}

    private final String table;
    private final int[] columns;
    private final Deque<CellRangeAddress> waiting;
    private final List<OpenRange> open = new ArrayList<>();

    /** A row's positions stand for these columns of the sheet. */
    MergedCells(String table, List<CellRangeAddress> merges, int[] columns) {
        this.table = table;
        this.columns = columns;
        waiting = new ArrayDeque<>(merges.stream()
                .sorted(Comparator.comparingInt(CellRangeAddress::getFirstRow))
                .toList());
    }

    /** Takes each row that has something in it, in order. Returns whether it was given a value from above. */
    boolean apply(int rowNumber, @Nullable Object[] values) {
        open.removeIf(range -> range.lastRow() < rowNumber);
        while (!waiting.isEmpty() && waiting.element().getFirstRow() + 1 <= rowNumber) {
            begin(waiting.remove(), rowNumber, values);
        }
        boolean repeated = false;
        int covered = 0;
        for (OpenRange range : open) {
            covered += range.to() - range.from();
            if (covered > values.length) {
                throw WorkbookCode.damage(table, "merged cells overlap in row " + rowNumber);
            }
            Object value = range.value();
            boolean unknown = value == null || (value instanceof String text && TextCells.isMissing(text));
            Arrays.fill(values, range.from(), range.to(), unknown ? null : COVERED);
            values[range.from()] = value;
            repeated |= !unknown && rowNumber > range.firstRow();
        }
        return repeated;
    }

    private void begin(CellRangeAddress range, int rowNumber, @Nullable Object[] values) {
        int from = positionFrom(range.getFirstColumn());
        int to = positionFrom(range.getLastColumn() + 1);
        int firstRow = range.getFirstRow() + 1;
        if (from < to && range.getLastRow() + 1 >= rowNumber) {
            boolean filled = firstRow == rowNumber && columns[from] == range.getFirstColumn();
            open.add(new OpenRange(firstRow, range.getLastRow() + 1, from, to, filled ? values[from] : null));
        }
    }

    /** The first position that stands for this column or a later one. */
    private int positionFrom(int column) {
        int found = Arrays.binarySearch(columns, column);
        return found >= 0 ? found : -found - 1;
    }
}
