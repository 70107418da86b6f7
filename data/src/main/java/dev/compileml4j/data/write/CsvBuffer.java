package dev.compileml4j.data.write;

import dev.compileml4j.data.number.EightBytes;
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

    private static final int EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = '0' * EightBytes.EACH;

    /** Most impacts and scores are smaller than this. */
    private static final int SMALL = 1000;

    /** Each small number's text and comma, with their length in the last byte. */
    private static final long[] SMALL_CELLS = smallCells();

    private byte[] bytes;
    private int size;

    public CsvBuffer() {
        this(256);
    }

    public CsvBuffer(int expectedBytes) {
        bytes = new byte[expectedBytes];
    }

    private static long[] smallCells() {
        long[] cells = new long[2 * SMALL];
        CsvBuffer one = new CsvBuffer();
        for (int value = 1 - SMALL; value < SMALL; value++) {
            one.size = 0;
            one.largeInteger(value);
            one.bytes[Long.BYTES - 1] = (byte) one.size;
            cells[value + SMALL] = EightBytes.at(one.bytes, 0);
        }
        return cells;
    }

    static byte[] encode(String text) {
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

    public CsvBuffer cell(CsvCell cell) {
        reserve(cell.length() + CsvCell.SHORT_BYTES);
        cell.copyTo(bytes, size);
        size += cell.length();
        return this;
    }

    private CsvBuffer encoded(byte[] cell) {
        reserve(cell.length + 1);
        System.arraycopy(cell, 0, bytes, size, cell.length);
        size += cell.length;
        return endCell();
    }

    public CsvBuffer empty() {
        reserve(1);
        return endCell();
    }

    /** Adds so many empty cells. */
    public CsvBuffer empty(int cells) {
        reserve(cells + Long.BYTES);
        int at = size;
        size += cells;
        do {
            EightBytes.put(bytes, at, ',' * EightBytes.EACH);
            at += Long.BYTES;
        } while (at < size);
        return this;
    }

    public CsvBuffer integer(long value) {
        if (value <= -SMALL || value >= SMALL) {
            return largeInteger(value);
        }
        reserve(Long.BYTES);
        long cell = SMALL_CELLS[(int) value + SMALL];
        EightBytes.put(bytes, size, cell);
        size += (int) (cell >>> 56);
        return this;
    }

    private CsvBuffer largeInteger(long value) {
        if (value <= -EIGHT_DIGITS || value >= EIGHT_DIGITS) {
            return encoded(Long.toString(value).getBytes(StandardCharsets.UTF_8));
        }
        reserve(LONGEST_NUMBER);
        bytes[size] = '-';
        size += (int) (value >>> 63);
        digits(Math.abs((int) value));
        return endCell();
    }

    /** Adds a count of millionths, which is not negative, as a decimal with six places: 1500 is 0.001500. */
    public CsvBuffer millionths(int value) {
        reserve(LONGEST_NUMBER);
        digits(value / MILLION);
        bytes[size++] = '.';
        EightBytes.put(bytes, size, (eightDigits(value % MILLION) | ZEROS) >>> 16);
        size += 6;
        return endCell();
    }

    /** Ends a row that has at least one cell. */
    public CsvBuffer endRow() {
        bytes[size - 1] = '\n'; // in place of the last cell's comma
        return this;
    }

    /** The bytes that it keeps in memory. */
    public int capacity() {
        return bytes.length;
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

    /** Takes no branch on the number's length, which the processor could not predict. */
    private void digits(int value) {
        long digits = eightDigits(value);
        int leadingZeros = Long.numberOfTrailingZeros(digits | (1L << 56)) / Byte.SIZE;
        EightBytes.put(bytes, size, (digits | ZEROS) >>> (leadingZeros * Byte.SIZE));
        size += Long.BYTES - leadingZeros;
    }

    /**
     * A digit in each byte, the first in the lowest. The number is halved into fours, pairs and digits, all parts at once;
     * the multiplications and shifts divide by 100 and by 10, exactly for parts this small.
     */
    private static long eightDigits(int value) {
        long fours = (value / 10_000) | ((long) (value % 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | ((fours - hundreds * 100) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | ((pairs - tens * 10) << 8);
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
