package dev.compileml4j.data.text;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.TextCells;
import java.util.BitSet;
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

    private final RowSplitter splitter;
    private final TextCells rows = new TextCells(0, 0);
    private BitSet quoted = new BitSet();
    private BitSet labelled = new BitSet();
    private int row = -1;
    private int footStart;
    private boolean ended;
    private @Nullable TableException failure;

    RowLookahead(RowSplitter splitter) {
        this.splitter = splitter;
    }

    /** Moves to the next row, or returns false at the end. A failure to read comes after the rows before it. */
    boolean advance() {
        row++;
        if (row == footStart && !ended) {
            refill();
        }
        if (row >= rows.rows() && failure != null) {
            throw failure;
        }
        return row < rows.rows();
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

    /** See {@link FooterWords#mayHaveLabel}. */
    boolean mayHaveLabel() {
        return labelled.get(row);
    }

    /** The first row, from the current one on, that is near the end or may have a label. */
    int nextToWeigh() {
        int label = labelled.nextSetBit(row);
        return Math.max(row, label < 0 ? footStart : Math.min(label, footStart));
    }

    /** Makes a later row the current one. It must not be near the end. */
    void skipTo(int later) {
        row = later;
    }

    private void refill() {
        quoted = quoted.get(row, rows.rows());
        labelled = labelled.get(row, rows.rows());
        rows.dropFirstRows(row);
        row = 0;
        try {
            int filled = 0;
            while (!ended && filled < BATCH_ROWS && rows.weight() <= 2 * FOOT_WEIGHT) {
                RowBatch batch = splitter.next();
                if (batch == null) {
                    ended = true;
                } else {
                    filled += add(batch);
                }
            }
            footStart = startOfLastRows();
        } catch (TableException e) {
            failure = e;
            ended = true;
            footStart = rows.rows();
        }
    }

    /** Returns how many of the rows are not empty, counting no further than a batch. */
    private int add(RowBatch batch) {
        int first = rows.rows();
        rows.addRows(batch.cells(), 0, batch.rows(), batch.linesAbove());
        batch.startsQuoted().stream().forEach(each -> quoted.set(first + each));
        batch.mayHaveLabel().stream().forEach(each -> labelled.set(first + each));
        int filled = 0;
        for (int each = first; each < rows.rows() && filled < BATCH_ROWS; each++) {
            filled += rows.isBlank(each) ? 0 : 1;
        }
        return filled;
    }

    private int startOfLastRows() {
        int start = rows.rows();
        int filled = 0;
        while (start > 0 && filled < FOOT_ROWS && rows.weightOf(start - 1, rows.rows()) <= FOOT_WEIGHT) {
            start--;
            filled += rows.isBlank(start) ? 0 : 1;
        }
        return start;
    }
}
