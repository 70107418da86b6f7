package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.number.LooseNumber;
import dev.compileml4j.data.number.NumberSyntax;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The trimmed cells of consecutive rows in one character array, so that reading makes no object per cell. One thread
 * fills it; after that it is only read.
 */
public final class TextCells implements CellBlock {
    private static final List<String> MISSING_MARKERS = List.of("NA", "N/A", "NaN", "null", "#N/A", ".", "\\N");
    private static final int LONGEST_MARKER = 4;
    private static final int CASE_BIT = 'a' - 'A';

    private char[] chars;
    private int[] cellStarts;
    private int[] rowStarts = new int[2];
    private long[] lines = new long[2];
    private final Map<Integer, Problem> faults = new HashMap<>();
    private int cells;
    private int rows;

    public TextCells(int expectedChars, int expectedCells) {
        chars = new char[expectedChars];
        cellStarts = new int[expectedCells + 1];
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
        int start = cellStarts[cells];
        int end = start + to - from;
        reserve(end, 1);
        System.arraycopy(source, from, chars, start, to - from);
        cellStarts[++cells] = end;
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
    private static boolean isPadding(char c) {
        return (c <= ' ' && c != 0) || c == '\u00a0';
    }

    private void reserve(int totalChars, int moreCells) {
        if (totalChars > chars.length) {
            chars = Arrays.copyOf(chars, Math.max(totalChars, chars.length * 2));
        }
        if (cells + moreCells >= cellStarts.length) {
            cellStarts = Arrays.copyOf(cellStarts, Math.max(cells + moreCells + 1, cellStarts.length * 2));
        }
    }

    public void endRow(long line) {
        if (rows + 1 == rowStarts.length) {
            rowStarts = Arrays.copyOf(rowStarts, rowStarts.length * 2);
            lines = Arrays.copyOf(lines, rowStarts.length);
        }
        lines[rows] = line;
        rowStarts[++rows] = cells;
    }

    /** Adds a copy of another's row, which is a bad row if it has a fault. */
    public void addRow(TextCells from, int row, Optional<Problem> fault) {
        if (fault.isPresent()) {
            faults.put(rows, fault.get());
        }
        int first = from.rowStarts[row];
        int width = from.width(row);
        int start = from.cellStarts[first];
        int length = from.cellStarts[first + width] - start;
        int end = charCount();
        reserve(end + length, width);
        System.arraycopy(from.chars, start, chars, end, length);
        for (int cell = 1; cell <= width; cell++) {
            cellStarts[cells + cell] = from.cellStarts[first + cell] - start + end;
        }
        cells += width;
        endRow(from.lines[row]);
    }

    /** Makes room by moving the other rows up. None may have a fault. */
    public void dropFirstRows(int count) {
        int firstCell = rowStarts[count];
        int firstChar = cellStarts[firstCell];
        System.arraycopy(chars, firstChar, chars, 0, charCount() - firstChar);
        System.arraycopy(lines, count, lines, 0, rows - count);
        rows -= count;
        cells -= firstCell;
        for (int cell = 0; cell <= cells; cell++) {
            cellStarts[cell] = cellStarts[firstCell + cell] - firstChar;
        }
        for (int row = 0; row <= rows; row++) {
            rowStarts[row] = rowStarts[count + row] - firstCell;
        }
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
        return charCount() + cells;
    }

    /** The weight of this row and those after it. */
    public int weightFrom(int row) {
        return weight() - cellStarts[rowStarts[row]] - rowStarts[row];
    }

    public int charCount() {
        return cellStarts[cells];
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
        return filledWidth(row) == 0;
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
        return new String(chars, cellStarts[cell], length(cell));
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
        char first = chars[cellStarts[cell]];
        return (first == 'N' || first == 'n' || first == '#' || first == '.' || first == '\\') && isMissing(text(cell));
    }

    /** The same for a trimmed text. */
    public static boolean isMissing(String text) {
        return text.isEmpty()
                || (text.length() <= LONGEST_MARKER && MISSING_MARKERS.stream().anyMatch(text::equalsIgnoreCase));
    }

    @Override
    public double number(int cell, NumberSyntax syntax) {
        return isEmpty(cell) ? Double.NaN : syntax.parse(chars, cellStarts[cell], cellStarts[cell + 1]);
    }

    /** See {@link LooseNumber}. */
    public double figure(int cell, char mark) {
        return LooseNumber.read(chars, cellStarts[cell], cellStarts[cell + 1], mark);
    }

    public boolean isFigure(int cell) {
        return !Double.isNaN(figure(cell, '.')) || !Double.isNaN(figure(cell, ','));
    }

    /** Whether the cell is missing, or only a dash. */
    public boolean isGap(int cell) {
        return isMissing(cell) || (length(cell) == 1 && firstChar(cell) == '-');
    }

    public int words(int cell) {
        int words = isEmpty(cell) ? 0 : 1;
        for (int at = cellStarts[cell] + 1; at < cellStarts[cell + 1]; at++) {
            words += chars[at] == ' ' && chars[at - 1] != ' ' ? 1 : 0;
        }
        return words;
    }

    /** For a cell that is not empty. */
    public char firstChar(int cell) {
        return chars[cellStarts[cell]];
    }

    /** For a cell that is not empty. */
    public char lastChar(int cell) {
        return chars[cellStarts[cell + 1] - 1];
    }

    /** Whether the cell starts with this ASCII text in any letter case. */
    public boolean startsWith(int cell, String text) {
        return length(cell) >= text.length() && has(cellStarts[cell], text);
    }

    /** Whether the cell ends with this ASCII text in any letter case. */
    public boolean endsWith(int cell, String text) {
        return length(cell) >= text.length() && has(cellStarts[cell + 1] - text.length(), text);
    }

    private boolean has(int start, String text) {
        for (int at = 0; at < text.length(); at++) {
            if ((chars[start + at] | CASE_BIT) != (text.charAt(at) | CASE_BIT)) {
                return false;
            }
        }
        return true;
    }

    public boolean hasPointOrComma(int cell) {
        for (int at = cellStarts[cell]; at < cellStarts[cell + 1]; at++) {
            if (chars[at] == '.' || chars[at] == ',') {
                return true;
            }
        }
        return false;
    }

    private int length(int cell) {
        return cellStarts[cell + 1] - cellStarts[cell];
    }
}
