package dev.compileml4j.data.write;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Builds comma-separated UTF-8 rows in memory, each ended by a line feed.
 *
 * <p>Text is written as it is, leading zeros included, except that text which a spreadsheet would run as a formula
 * gets an apostrophe in front. A signed number is no formula, and stays a number.
 */
public final class CsvBuffer {
    private static final Pattern SIGNED_NUMBER = Pattern.compile("[+-](?:[\\d.,]*+|[\\d.,]++[eE][+-]?\\d++)");
    private static final int LONGEST_NUMBER = 24;
    private static final int MILLION = 1_000_000;

    private byte[] bytes;
    private int size;

    public CsvBuffer() {
        this(256);
    }

    public CsvBuffer(int expectedBytes) {
        bytes = new byte[expectedBytes];
    }

    /** A text cell's bytes, for {@link #encoded}: worth keeping for a text that is written many times. */
    public static byte[] encode(String text) {
        return quoted(isFormula(text) ? "'" + text : text);
    }

    private static byte[] quoted(String cell) {
        return (needsQuotes(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell).getBytes(StandardCharsets.UTF_8);
    }

    private static boolean isFormula(String text) {
        String start = text.stripLeading();
        return !start.isEmpty()
                && "=+-@".indexOf(start.charAt(0)) >= 0
                && !SIGNED_NUMBER.matcher(start).matches();
    }

    /** Semicolons and tabs too: a spreadsheet that splits on them would find a new cell, perhaps a formula. */
    private static boolean needsQuotes(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == ',' || c == '"' || c == ';' || c < ' ') {
                return true;
            }
        }
        return false;
    }

    /** Adds a whole row of text cells. */
    public CsvBuffer row(List<String> cells) {
        cells.forEach(this::text);
        return endRow();
    }

    /** Adds a cell of text, or a number that is already text. */
    public CsvBuffer text(String text) {
        return encoded(encode(text));
    }

    /** Adds a cell of text without the apostrophe, for a key that must join to the table that it came from. */
    public CsvBuffer verbatim(String text) {
        return encoded(quoted(text));
    }

    /** Adds a cell that {@link #encode} prepared. */
    public CsvBuffer encoded(byte[] cell) {
        reserve(cell.length + 1);
        System.arraycopy(cell, 0, bytes, size, cell.length);
        size += cell.length;
        return endCell();
    }

    public CsvBuffer empty() {
        reserve(1);
        return endCell();
    }

    public CsvBuffer integer(long value) {
        if (value < -Integer.MAX_VALUE || value > Integer.MAX_VALUE) {
            return text(Long.toString(value));
        }
        reserve(LONGEST_NUMBER);
        if (value < 0) {
            bytes[size++] = '-';
        }
        digits(Math.abs((int) value), 1);
        return endCell();
    }

    /** Adds a count of millionths, which is not negative, as a decimal with six places: 1500 is 0.001500. */
    public CsvBuffer millionths(int value) {
        reserve(LONGEST_NUMBER);
        digits(value / MILLION, 1);
        bytes[size++] = '.';
        digits(value % MILLION, 6);
        return endCell();
    }

    /** Ends a row that has at least one cell. */
    public CsvBuffer endRow() {
        bytes[size - 1] = '\n'; // in place of the last cell's comma
        return this;
    }

    /** Writes the rows so far, and empties the buffer. */
    public void drainTo(OutputFile file) {
        file.write(bytes, 0, size);
        size = 0;
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, StandardCharsets.UTF_8);
    }

    private void digits(int value, int atLeast) {
        int count = 1;
        for (long bound = 10; bound <= value; bound *= 10) {
            count++;
        }
        int start = size;
        size += Math.max(count, atLeast);
        int rest = value;
        for (int at = size - 1; at >= start; at--) {
            bytes[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }

    private CsvBuffer endCell() {
        bytes[size++] = ',';
        return this;
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length * 2));
        }
    }
}
