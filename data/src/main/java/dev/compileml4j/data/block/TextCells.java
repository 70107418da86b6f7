package dev.compileml4j.data.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.number.EightBytes;
import dev.compileml4j.data.number.LooseNumber;
import dev.compileml4j.data.number.NumberSyntax;
import dev.compileml4j.data.number.PlainNumber;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The trimmed cells of consecutive rows in one array of UTF-8, so that reading makes no object per cell. One byte of no
 * meaning follows each cell, as its delimiter does in a file. One thread fills it; after that it is only read.
 */
public final class TextCells implements CellBlock {
    /** The array goes on for so many bytes after the last cell, since short numbers are read eight bytes at a time. */
    public static final int SPARE_BYTES = Long.BYTES;

    private static final List<String> MISSING_MARKERS = List.of("NA", "N/A", "NaN", "null", "#N/A", ".", "\\N");
    private static final int LONGEST_MARKER = 4;
    private static final int CASE_BIT = 'a' - 'A';

    private byte[] bytes;
    private int[] cellStarts;
    private int[] rowStarts;
    private long[] lines;
    private final Map<Integer, Problem> faults = new HashMap<>();
    private int cells;
    private int rows;

    public TextCells(int expectedBytes, int expectedCells) {
        bytes = new byte[expectedBytes + SPARE_BYTES];
        cellStarts = new int[expectedCells + 1];
        rowStarts = new int[2];
        lines = new long[2];
    }

    /**
     * Takes over cells that are already laid out in this way, and whose rows are the lines from 1 on.
     *
     * @param cellStarts where each cell starts, and then where the next would
     * @param rowStarts each row's first cell, and then the number of cells
     */
    public TextCells(byte[] bytes, int[] cellStarts, int[] rowStarts, int rows) {
        this.bytes = bytes;
        this.cellStarts = cellStarts;
        this.rowStarts = rowStarts;
        this.rows = rows;
        cells = rowStarts[rows];
        lines = new long[rowStarts.length];
        for (int row = 0; row < rows; row++) {
            lines[row] = row + 1L;
        }
    }

    /** Adds a cell to the open row, without its padding. */
    public void add(char[] source, int offset, int length) {
        int from = offset;
        int to = offset + length;
        while (from < to && isPadding(source[from])) {
            from++;
        }
        while (from < to && isPadding(source[to - 1])) {
            to--;
        }
        int start = weight();
        int size = to - from;
        reserve(size + 1, 1);
        int allBits = 0;
        for (int at = 0; at < size; at++) {
            bytes[start + at] = (byte) source[from + at];
            allBits |= source[from + at];
        }
        if (allBits > Byte.MAX_VALUE) {
            byte[] encoded = new String(source, from, size).getBytes(UTF_8);
            size = encoded.length;
            reserve(size + 1, 1);
            System.arraycopy(encoded, 0, bytes, start, size);
        }
        cellStarts[++cells] = start + size + 1;
    }

    /** The text without the padding that {@link #add} drops. */
    public static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isPadding(text.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    /** Also the old end-of-file mark and the no-break space, but not the zeros that a crash leaves in a file. */
    public static boolean isPadding(char c) {
        return (c <= ' ' && c != 0) || c == '\u00a0';
    }

    private void reserve(int moreBytes, int moreCells) {
        int totalBytes = weight() + moreBytes + SPARE_BYTES;
        if (totalBytes > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(totalBytes, bytes.length * 2));
        }
        if (cells + moreCells >= cellStarts.length) {
            cellStarts = Arrays.copyOf(cellStarts, Math.max(cells + moreCells + 1, cellStarts.length * 2));
        }
    }

    private void reserveRows(int moreRows) {
        if (rows + moreRows >= rowStarts.length) {
            rowStarts = Arrays.copyOf(rowStarts, Math.max(rows + moreRows + 1, rowStarts.length * 2));
            lines = Arrays.copyOf(lines, rowStarts.length);
        }
    }

    public void endRow(long line) {
        reserveRows(1);
        lines[rows] = line;
        rowStarts[++rows] = cells;
    }

    /** Adds a copy of another's row, which is a bad row if it has a fault. */
    public void addRow(TextCells from, int row, Optional<Problem> fault) {
        if (fault.isPresent()) {
            faults.put(rows, fault.get());
        }
        addRows(from, row, row + 1, 0);
    }

    /** Adds copies of another's rows up to but excluding {@code endRow}, placed so many lines further down. */
    public void addRows(TextCells from, int firstRow, int endRow, long linesDown) {
        int firstCell = from.rowStarts[firstRow];
        int moreCells = from.rowStarts[endRow] - firstCell;
        int moreBytes = from.weightOf(firstRow, endRow);
        reserve(moreBytes, moreCells);
        reserveRows(endRow - firstRow);
        int firstByte = from.cellStarts[firstCell];
        int bytesOn = weight() - firstByte;
        System.arraycopy(from.bytes, firstByte, bytes, weight(), moreBytes);
        System.arraycopy(from.cellStarts, firstCell + 1, cellStarts, cells + 1, moreCells);
        shift(cellStarts, cells + 1, cells + 1 + moreCells, bytesOn);
        for (int row = firstRow; row < endRow; row++) {
            lines[rows] = from.lines[row] + linesDown;
            rowStarts[++rows] = from.rowStarts[row + 1] - firstCell + cells;
        }
        cells += moreCells;
    }

    /** Apart from the copying, since the JIT vectorises only a loop that reads and writes the same place. */
    private static void shift(int[] positions, int from, int to, int by) {
        for (int at = from; at < to; at++) {
            positions[at] += by;
        }
    }

    /** Makes room by moving the other rows up. None may have a fault. */
    public void dropFirstRows(int count) {
        int firstCell = rowStarts[count];
        int firstByte = cellStarts[firstCell];
        System.arraycopy(bytes, firstByte, bytes, 0, weight() - firstByte);
        rows -= count;
        cells -= firstCell;
        System.arraycopy(lines, count, lines, 0, rows);
        System.arraycopy(cellStarts, firstCell, cellStarts, 0, cells + 1);
        System.arraycopy(rowStarts, count, rowStarts, 0, rows + 1);
        shift(cellStarts, 0, cells + 1, -firstByte);
        shift(rowStarts, 0, rows + 1, -firstCell);
    }

    @Override
    public @Nullable Problem fault(int row) {
        return faults.isEmpty() ? null : faults.get(row);
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int weight() {
        return cellStarts[cells];
    }

    /** The weight of the rows up to but excluding {@code endRow}. */
    public int weightOf(int firstRow, int endRow) {
        return cellStarts[rowStarts[endRow]] - cellStarts[rowStarts[firstRow]];
    }

    @Override
    public long line(int row) {
        return lines[row];
    }

    public int width(int row) {
        return rowStarts[row + 1] - rowStarts[row];
    }

    /** The width of a row without its trailing empty cells. */
    public int filledWidth(int row) {
        int width = width(row);
        while (width > 0 && isEmpty(cell(row, width - 1))) {
            width--;
        }
        return width;
    }

    @Override
    public boolean isBlank(int row) {
        return weightOf(row, row + 1) == width(row);
    }

    @Override
    public List<String> texts(int row) {
        return IntStream.range(rowStarts[row], rowStarts[row + 1])
                .mapToObj(this::text)
                .toList();
    }

    @Override
    public int cell(int row, int column) {
        return rowStarts[row] + column;
    }

    @Override
    public String text(int cell) {
        return new String(bytes, cellStarts[cell], length(cell), UTF_8);
    }

    public boolean isEmpty(int cell) {
        return length(cell) == 0;
    }

    @Override
    public boolean isMissing(int cell) {
        if (length(cell) > LONGEST_MARKER) {
            return false;
        }
        if (isEmpty(cell)) {
            return true;
        }
        int first = firstByte(cell);
        return (first == 'N' || first == 'n' || first == '#' || first == '.' || first == '\\') && isMissing(text(cell));
    }

    /** The same for a trimmed text. */
    public static boolean isMissing(String text) {
        if (text.length() <= LONGEST_MARKER) {
            for (String marker : MISSING_MARKERS) {
                if (marker.equalsIgnoreCase(text)) {
                    return true;
                }
            }
        }
        return text.isEmpty();
    }

    @Override
    public double number(int cell, NumberSyntax syntax) {
        if (isEmpty(cell)) {
            return Double.NaN;
        }
        double plain = PlainNumber.read(bytes, cellStarts[cell], end(cell), syntax);
        if (!Double.isNaN(plain) || !NumberSyntax.mayStartNumber(bytes[cellStarts[cell]])) {
            return plain;
        }
        return syntax.parse(text(cell));
    }

    @Override
    public void numbers(int firstRow, int count, int column, NumberSyntax syntax, double[] into) {
        if (!faults.isEmpty()) {
            CellBlock.super.numbers(firstRow, count, column, syntax, into);
            return;
        }
        shortIntegers(firstRow, count, column, into);
        for (int row = nextNaN(into, 0, count); row < count; row = nextNaN(into, row + 1, count)) {
            into[row] = number(cell(firstRow + row, column), syntax);
        }
    }

    /** Gives any other cell NaN. The loop has no call in it, so that the JIT keeps its values in registers. */
    private void shortIntegers(int firstRow, int count, int column, double[] into) {
        byte[] text = bytes;
        int[] starts = cellStarts;
        int[] firstCells = rowStarts;
        for (int row = 0; row < count; row++) {
            int cell = firstCells[firstRow + row] + column;
            int start = starts[cell];
            into[row] = PlainNumber.shortInteger(EightBytes.at(text, start), starts[cell + 1] - 1 - start);
        }
    }

    private static int nextNaN(double[] numbers, int from, int to) {
        int row = from;
        while (row < to && !Double.isNaN(numbers[row])) {
            row++;
        }
        return row;
    }

    /** See {@link LooseNumber}. */
    public double figure(int cell, char mark) {
        double whole = PlainNumber.shortInteger(EightBytes.at(bytes, cellStarts[cell]), length(cell));
        if (!Double.isNaN(whole)) {
            return whole;
        }
        char[] chars = text(cell).toCharArray();
        return LooseNumber.read(chars, 0, chars.length, mark);
    }

    public boolean isFigure(int cell) {
        return !Double.isNaN(figure(cell, '.')) || !Double.isNaN(figure(cell, ','));
    }

    /** Whether the cell is missing, or only a dash. */
    public boolean isGap(int cell) {
        return isMissing(cell) || (length(cell) == 1 && firstByte(cell) == '-');
    }

    public int words(int cell) {
        int words = isEmpty(cell) ? 0 : 1;
        for (int at = cellStarts[cell] + 1; at < end(cell); at++) {
            words += bytes[at] == ' ' && bytes[at - 1] != ' ' ? 1 : 0;
        }
        return words;
    }

    /** From 0 to 255, for a cell that is not empty. */
    public int firstByte(int cell) {
        return Byte.toUnsignedInt(bytes[cellStarts[cell]]);
    }

    /** From 0 to 255, for a cell that is not empty. */
    public int lastByte(int cell) {
        return Byte.toUnsignedInt(bytes[end(cell) - 1]);
    }

    /** Whether the cell is exactly this text, which is in UTF-8. */
    public boolean is(int cell, byte[] text) {
        return length(cell) == text.length && Arrays.equals(bytes, cellStarts[cell], end(cell), text, 0, text.length);
    }

    /** Whether the cell starts with this ASCII text in any letter case. */
    public boolean startsWith(int cell, String text) {
        return length(cell) >= text.length() && has(cellStarts[cell], text);
    }

    /** Whether the cell ends with this ASCII text in any letter case. */
    public boolean endsWith(int cell, String text) {
        return length(cell) >= text.length() && has(end(cell) - text.length(), text);
    }

    private boolean has(int start, String text) {
        for (int at = 0; at < text.length(); at++) {
            if ((bytes[start + at] | CASE_BIT) != (text.charAt(at) | CASE_BIT)) {
                return false;
            }
        }
        return true;
    }

    public boolean hasPointOrComma(int cell) {
        for (int at = cellStarts[cell]; at < end(cell); at++) {
            if (bytes[at] == '.' || bytes[at] == ',') {
                return true;
            }
        }
        return false;
    }

    private int end(int cell) {
        return cellStarts[cell + 1] - 1;
    }

    private int length(int cell) {
        return end(cell) - cellStarts[cell];
    }
}
