package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import java.util.List;

/**
 * How a table lies in its file.
 *
 * @param aligned whether any run of spaces is one delimiter
 * @param hasRowNames whether the header has no cell for the first column, as R writes it
 * @param headerLine the line on which the header starts; without one, the last line above the records, or 0
 * @param columns the columns that count, which leaves out unnamed empty ones at the end
 * @param cellsPerRow the cells that every record must have, those empty ones included
 * @param notes what the user should know of how it was worked out
 */
record TextLayout(
        char delimiter,
        boolean aligned,
        boolean hasRowNames,
        long headerLine,
        int columns,
        int cellsPerRow,
        List<Problem> notes) {}
