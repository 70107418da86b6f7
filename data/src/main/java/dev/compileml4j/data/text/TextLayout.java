package dev.compileml4j.data.text;

/**
 * How a table lies in its file.
 *
 * @param aligned whether any run of spaces is one delimiter
 * @param headerLine the line on which the header starts; without one, the last line above the records, or 0
 * @param columns the columns that count, which leaves out unnamed empty ones at the end
 * @param cellsPerRow the cells that every record must have, those empty ones included
 * @param titled whether any text, other than Excel's {@code sep=} line, is above the header
 */
record TextLayout(
        char delimiter, boolean aligned, Names names, long headerLine, int columns, int cellsPerRow, boolean titled) {
    /** Where the columns' names are. */
    enum Names {
        IN_HEADER,
        /** In a header that has no cell for the first column, as R writes it. */
        AFTER_ROW_NAMES,
        /** In the table's source. */
        STATED,
        /** In the table's source, though the first record could be a header of other names. */
        STATED_IN_DOUBT,
        /** In the table's source, and in a header as well. */
        STATED_AND_IN_HEADER
    }
}
