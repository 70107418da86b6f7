package dev.compileml4j.data;

import java.util.List;

/**
 * A bad row that was set aside.
 *
 * @param index its position among the table's records, from 0
 * @param line the line of the file on which it starts, or 0 if it comes from no file
 * @param columns the table's column names
 * @param cells its cells as text; a ragged row has more or fewer than there are columns
 * @param cause the first fault found in it
 */
public record RejectedRow(long index, long line, List<String> columns, List<String> cells, Problem cause) {
    /** Copies the lists. */
    public RejectedRow {
        columns = List.copyOf(columns);
        cells = List.copyOf(cells);
    }
}
