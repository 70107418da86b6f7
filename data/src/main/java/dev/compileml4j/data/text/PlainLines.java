package dev.compileml4j.data.text;

import dev.compileml4j.data.block.TextCells;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits a chunk of ASCII without quotes, where every delimiter and line break is what it seems. The cells stay where they
 * are in the chunk, unless they have padding to lose. Thread-safe.
 */
final class PlainLines {
    private static final byte ENDS_CELL = 1;
    private static final byte PADDING = 2;
    private static final byte RETURN = 4;
    private static final byte LETTER = 8;
    private static final byte NOT_PLAIN = 16;

    /** Room for new cells is made once for so many bytes, to keep that test out of the loop over them. */
    private static final int STRIDE_BYTES = 2048;

    private final byte[] kinds = new byte[256];

    PlainLines(char delimiter) {
        for (char c = 0; c < kinds.length; c++) {
            kinds[c] = c == delimiter ? ENDS_CELL : kindOf(c);
        }
    }

    private static byte kindOf(char c) {
        if (c == '"' || c > Byte.MAX_VALUE) {
            return NOT_PLAIN;
        }
        if (c == '\n' || c == '\r') {
            return c == '\n' ? ENDS_CELL : PADDING | RETURN;
        }
        if (TextCells.isPadding(c)) {
            return PADDING;
        }
        return c >= 'A' ? LETTER : 0;
    }

    /** A row for each line, or null if the chunk is not plain. */
    @Nullable
    RowBatch split(Chunk chunk) {
        int[] cellStarts = new int[chunk.length() / 3 + STRIDE_BYTES + 2];
        int cells = 0;
        int seen = 0;
        for (int from = 0; from < chunk.length(); from += STRIDE_BYTES) {
            if (cells + STRIDE_BYTES + 2 > cellStarts.length) {
                cellStarts = Arrays.copyOf(cellStarts, 2 * cellStarts.length);
            }
            long found =
                    findCells(chunk.bytes(), from, Math.min(chunk.length(), from + STRIDE_BYTES), cellStarts, cells);
            cells = (int) found;
            seen |= (int) (found >>> Integer.SIZE);
            if ((seen & NOT_PLAIN) != 0) {
                return null;
            }
        }
        int[] rowStarts = findRows(chunk.bytes(), cellStarts, cells);
        int rows = rowStarts.length - 1;
        if (isTooWide(rowStarts) || ((seen & RETURN) != 0 && chunk.lines() != rows)) {
            return null;
        }
        byte[] bytes = (seen & PADDING) == 0 ? chunk.bytes() : trim(chunk.bytes(), cellStarts, cells);
        TextCells split = new TextCells(bytes, cellStarts, rowStarts, rows);
        return (seen & LETTER) == 0
                ? new RowBatch(split, rows, new BitSet(), new BitSet(), 0)
                : RowBatch.of(split, rows, new BitSet());
    }

    /**
     * Takes each byte for the end of a cell, and moves on to the next cell only if it is, so that no branch depends on the
     * text. Returns the kinds of byte that it saw in the upper half, and the cells so far in the lower.
     */
    private long findCells(byte[] bytes, int from, int to, int[] cellStarts, int cellsBefore) {
        int next = cellsBefore + 1;
        int seen = 0;
        for (int at = from; at < to; at++) {
            int kind = kinds[bytes[at] & 0xFF];
            cellStarts[next] = at + 1;
            next += kind & ENDS_CELL;
            seen |= kind;
        }
        return ((long) seen << Integer.SIZE) | (next - 1);
    }

    private static int[] findRows(byte[] bytes, int[] cellStarts, int cells) {
        int[] rowStarts = new int[STRIDE_BYTES];
        int rows = 0;
        for (int cell = 1; cell <= cells; cell++) {
            if (bytes[cellStarts[cell] - 1] == '\n') {
                if (++rows == rowStarts.length) {
                    rowStarts = Arrays.copyOf(rowStarts, 2 * rows);
                }
                rowStarts[rows] = cell;
            }
        }
        return Arrays.copyOf(rowStarts, rows + 1);
    }

    private static boolean isTooWide(int[] rowStarts) {
        for (int row = 1; row < rowStarts.length; row++) {
            if (rowStarts[row] - rowStarts[row - 1] > Tokenizer.MAX_COLUMNS) {
                return true;
            }
        }
        return false;
    }

    /** Returns the bytes without the cells' padding, and moves the starts to match. Unpadded stretches go in one piece. */
    private static byte[] trim(byte[] padded, int[] cellStarts, int cells) {
        byte[] trimmed = new byte[padded.length];
        int copied = 0;
        int dropped = 0;
        int start = 0;
        for (int cell = 0; cell < cells; cell++) {
            int end = cellStarts[cell + 1] - 1;
            int from = start;
            int to = end;
            while (from < to && TextCells.isPadding((char) padded[from])) {
                from++;
            }
            while (from < to && TextCells.isPadding((char) padded[to - 1])) {
                to--;
            }
            if (to - from < end - start) {
                System.arraycopy(padded, copied, trimmed, copied - dropped, start - copied);
                System.arraycopy(padded, from, trimmed, start - dropped, to - from);
                dropped += (end - start) - (to - from);
                copied = end;
            }
            start = end + 1;
            cellStarts[cell + 1] = start - dropped;
        }
        System.arraycopy(padded, copied, trimmed, copied - dropped, start - copied);
        return trimmed;
    }
}
