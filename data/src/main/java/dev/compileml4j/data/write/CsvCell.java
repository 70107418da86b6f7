package dev.compileml4j.data.write;

import java.util.Arrays;

/** A text as {@link CsvBuffer#text} writes it, prepared once because it is written many times. Immutable. */
public final class CsvCell {
    /** A cell up to this length is copied whole whatever its own, which is faster than choosing how much to copy. */
    static final int SHORT_BYTES = 4 * Long.BYTES;

    private final byte[] padded;
    private final int length;

    private CsvCell(byte[] text) {
        length = text.length + 1;
        padded = Arrays.copyOf(text, Math.max(length, SHORT_BYTES));
        padded[text.length] = ',';
    }

    public static CsvCell of(String text) {
        return new CsvCell(CsvBuffer.encode(text));
    }

    /** With its comma. */
    int length() {
        return length;
    }

    /** May overwrite up to {@link #SHORT_BYTES} beyond its end. */
    void copyTo(byte[] bytes, int start) {
        if (length <= SHORT_BYTES) {
            System.arraycopy(padded, 0, bytes, start, SHORT_BYTES);
        } else {
            System.arraycopy(padded, 0, bytes, start, length);
        }
    }
}
