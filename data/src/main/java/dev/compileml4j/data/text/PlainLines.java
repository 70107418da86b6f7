package dev.compileml4j.data.text;

import static dev.compileml4j.data.number.EightBytes.EACH;
import static dev.compileml4j.data.number.EightBytes.TOP_BITS;

import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.number.EightBytes;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits one chunk of ASCII without quotes, where every delimiter and line break is what it seems. The cells stay where
 * they are in the chunk, unless they have padding to lose.
 */
final class PlainLines {
    /** The bytes whose marks fit one long. */
    private static final int STRIDE_BYTES = Long.SIZE;

    /** A chunk's array must go on for so many bytes beyond its end. */
    static final int SPARE_BYTES = STRIDE_BYTES + TextCells.SPARE_BYTES;

    /** Multiplying by this gathers each byte's top bit in the top byte. */
    private static final long GATHER = 0x0002040810204081L;

    private final byte[] bytes;
    private final byte delimiter;

    /** A bit for each byte that is the delimiter, or a quote or anything below it, such as a space or a line break. */
    private final long[] marks;

    /** At first the place after each marked byte, from index 1 on. Those that start no cell are then dropped. */
    private int[] cellStarts = {};

    private int[] rowStarts = new int[STRIDE_BYTES];
    private int cells;
    private int rows;
    private long allBits;
    private long lettersAfterMarks;
    private boolean hasPadding;

    /** The CRs before LFs so far. The starts are those that the cells will have without them. */
    private int returns;

    private PlainLines(Chunk chunk, char delimiter) {
        this.bytes = chunk.bytes();
        this.delimiter = (byte) delimiter;
        marks = new long[chunk.length() / STRIDE_BYTES + 1];
    }

    /** A row for each line, or null if the chunk is not plain. */
    static @Nullable RowBatch split(Chunk chunk, char delimiter) {
        PlainLines lines = new PlainLines(chunk, delimiter);
        int marked = lines.mark(chunk.length());
        if ((lines.allBits & TOP_BITS) != 0) {
            return null;
        }
        lines.listMarks(marked);
        int next = 1;
        while (next > 0 && next <= marked) {
            next = lines.takeRow(next);
        }
        return next > 0 ? lines.toBatch() : null;
    }

    /** Returns the number of marks. */
    private int mark(int length) {
        int marked = 0;
        for (int stride = 0; stride < marks.length; stride++) {
            long within = stride < marks.length - 1 ? -1L : (1L << length) - 1;
            marks[stride] = markStride(stride * STRIDE_BYTES) & within;
            marked += Long.bitCount(marks[stride]);
        }
        return marked;
    }

    /** Adding to an ASCII byte sets its top bit if it is large enough, so eight are compared at once. */
    private long markStride(int from) {
        long delimiters = delimiter * EACH;
        long found = 0;
        long bits = 0;
        long letters = 0;
        for (int word = 0; word < Long.BYTES; word++) {
            long eight = EightBytes.at(bytes, from + word * Long.BYTES);
            long notDelimiter = (eight ^ delimiters) + 0x7F * EACH;
            long aboveQuote = eight + (0x7F - '"') * EACH;
            long marked = ~(notDelimiter & aboveQuote) & TOP_BITS;
            found |= ((marked * GATHER) >>> 56) << (word * Long.BYTES);
            bits |= eight;
            // Every letter has the bit below the top one, and no digit or sign does.
            letters |= marked & (EightBytes.at(bytes, from + word * Long.BYTES + 1) << 1);
        }
        allBits |= bits;
        lettersAfterMarks |= letters;
        return found;
    }

    private void listMarks(int marked) {
        cellStarts = new int[marked + 1];
        int next = 1;
        for (int stride = 0; stride < marks.length; stride++) {
            next = list(marks[stride], stride * STRIDE_BYTES + 1, cellStarts, next);
        }
    }

    private static int list(long bits, int offset, int[] places, int first) {
        int next = first;
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            places[next++] = offset + Long.numberOfTrailingZeros(rest);
        }
        return next;
    }

    /** Takes the marks of one line, and returns the next mark; or 0 if the line is not plain. */
    private int takeRow(int firstMark) {
        for (int mark = takeCells(firstMark); ; mark = takeCells(mark + 1)) {
            int after = cellStarts[mark];
            byte marked = bytes[after - 1];
            if (marked == '\n') {
                cellStarts[++cells] = after - returns;
                return endRow() ? mark + 1 : 0;
            }
            if (marked == '"' || (marked == '\r' && bytes[after] != '\n')) {
                return 0;
            }
            returns += marked == '\r' ? 1 : 0;
            hasPadding |= marked != '\r' && TextCells.isPadding((char) marked);
        }
    }

    /** Takes marks as long as they are delimiters, and returns the first that is none. */
    private int takeCells(int firstMark) {
        int[] starts = cellStarts;
        int dropped = firstMark - 1 - cells;
        int shift = returns;
        int mark = firstMark;
        for (; bytes[starts[mark] - 1] == delimiter; mark++) {
            starts[mark - dropped] = starts[mark] - shift;
        }
        cells = mark - 1 - dropped;
        return mark;
    }

    private boolean endRow() {
        if (++rows == rowStarts.length) {
            rowStarts = Arrays.copyOf(rowStarts, 4 * rows);
        }
        rowStarts[rows] = cells;
        return cells - rowStarts[rows - 1] <= Tokenizer.MAX_COLUMNS;
    }

    private RowBatch toBatch() {
        byte[] unpadded = returns == 0 ? bytes : withoutReturns();
        TextCells split =
                new TextCells(hasPadding ? trim(unpadded, cellStarts, cells) : unpadded, cellStarts, rowStarts, rows);
        boolean hasNoWords = lettersAfterMarks == 0 && bytes[0] < 'A';
        return hasNoWords
                ? new RowBatch(split, rows, new BitSet(), new BitSet(), 0)
                : RowBatch.of(split, rows, new BitSet());
    }

    /** A row's CR takes the place of its LF, as the byte that follows its last cell. */
    private byte[] withoutReturns() {
        byte[] shorter = new byte[bytes.length];
        int from = 0;
        for (int row = 0; row < rows; row++) {
            int start = cellStarts[rowStarts[row]];
            int size = cellStarts[rowStarts[row + 1]] - start;
            System.arraycopy(bytes, from, shorter, start, size);
            from += bytes[from + size - 1] == '\r' ? size + 1 : size;
        }
        return shorter;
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
