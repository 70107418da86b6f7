package dev.compileml4j.data.text;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.TextCells;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file's rows one at a time, with the last few seen together, so that a footer is known before any of it is taken
 * for a record. What counts as the last few depends only on the file's content.
 */
final class RowLookahead {
    /** The most rows that a footer may have, not counting empty ones. */
    private static final int FOOT_ROWS = 50;

    private static final int FOOT_WEIGHT = 1 << 19;
    private static final int BATCH_ROWS = 512;

    private final TableSource source;
    private final TextLayout layout;
    private final Tokenizer tokenizer;
    private final TextCells rows = new TextCells(0, 0);
    private BitSet quoted = new BitSet();
    private int row = -1;
    private int footStart;

    /** The rows that were read without a failure. */
    private int rowsRead;

    private boolean ended;
    private @Nullable TableException failure;

    RowLookahead(TableSource source, Reader text, TextLayout layout) {
        this.source = source;
        this.layout = layout;
        tokenizer =
                new Tokenizer(source.toString(), layout.aligned() ? new SpacedText(text) : text, layout.delimiter());
    }

    /** Moves to the next row, or returns false at the end. A failure to read comes after the rows before it. */
    boolean advance() {
        row++;
        if (row == footStart && !ended) {
            refill();
        }
        if (row >= rowsRead && failure != null) {
            throw failure;
        }
        return row < rowsRead;
    }

    /** Holds the current row and those after it. */
    TextCells rows() {
        return rows;
    }

    /** The current row's position in {@link #rows()}. */
    int row() {
        return row;
    }

    boolean firstCellWasQuoted() {
        return quoted.get(row);
    }

    /** Whether the current row is one of the file's last, in which case {@link #rows()} ends where the file does. */
    boolean nearEnd() {
        return row >= footStart;
    }

    private void refill() {
        quoted = quoted.get(row, rows.rows());
        rows.dropFirstRows(row);
        row = 0;
        rowsRead = rows.rows();
        try {
            int filled = 0;
            while (!ended && filled < BATCH_ROWS && rows.weight() <= 2 * FOOT_WEIGHT) {
                ended = !readRow();
                if (!ended) {
                    quoted.set(rowsRead, tokenizer.firstCellWasQuoted());
                    filled += rows.isBlank(rowsRead) ? 0 : 1;
                    rowsRead++;
                }
            }
            footStart = startOfLastRows();
        } catch (TableException e) {
            failure = e;
            ended = true;
            footStart = rowsRead;
        }
    }

    private boolean readRow() {
        try {
            boolean read = tokenizer.readRow(rows);
            if (read && !tokenizer.multilineCells().isEmpty()) {
                SwallowedRows.requireNone(source.toString(), rows, tokenizer.multilineCells(), layout);
            }
            return read;
        } catch (UncheckedIOException e) {
            throw PeekedText.failure(source, tokenizer.line(), Objects.requireNonNull(e.getCause()));
        }
    }

    private int startOfLastRows() {
        int start = rows.rows();
        int filled = 0;
        while (start > 0 && filled < FOOT_ROWS && rows.weightFrom(start - 1) <= FOOT_WEIGHT) {
            start--;
            filled += rows.isBlank(start) ? 0 : 1;
        }
        return start;
    }
}
