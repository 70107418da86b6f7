package dev.compileml4j.data.text;

import dev.compileml4j.data.block.TextCells;
import java.util.BitSet;

/**
 * Consecutive rows as the text has them, before anything is known of their place in the table.
 *
 * @param rows how many of the cells' rows count
 * @param startsQuoted the rows whose first cell was in quotes
 * @param mayHaveLabel the rows that {@link FooterWords#mayHaveLabel}
 * @param linesAbove what to add to the cells' lines to get those of the file
 */
record RowBatch(TextCells cells, int rows, BitSet startsQuoted, BitSet mayHaveLabel, long linesAbove) {
    /** Looks for the labels itself. */
    static RowBatch of(TextCells cells, int rows, BitSet startsQuoted) {
        BitSet mayHaveLabel = new BitSet();
        for (int row = 0; row < rows; row++) {
            mayHaveLabel.set(row, FooterWords.mayHaveLabel(cells, row));
        }
        return new RowBatch(cells, rows, startsQuoted, mayHaveLabel, 0);
    }

    RowBatch below(long lines) {
        return new RowBatch(cells, rows, startsQuoted, mayHaveLabel, lines);
    }
}
