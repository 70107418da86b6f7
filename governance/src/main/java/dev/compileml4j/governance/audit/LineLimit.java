package dev.compileml4j.governance.audit;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;

/** Refuses an endless line before a reader of lines has filled the heap with it. */
final class LineLimit extends FilterReader {
    static final int MOST_CHARS = 8_000_000;

    private int lineChars;

    LineLimit(Reader in) {
        super(in);
    }

    /** The one method that a {@code BufferedReader} calls. */
    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        for (int at = offset; at < offset + count; at++) {
            lineChars = buffer[at] == '\n' || buffer[at] == '\r' ? 0 : lineChars + 1;
            if (lineChars > MOST_CHARS) {
                throw new IOException(String.format(
                        Locale.ROOT,
                        "the line is longer than the limit of %,d characters. A log has one JSON payload a line",
                        MOST_CHARS));
            }
        }
        return count;
    }
}
