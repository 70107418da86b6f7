package dev.compileml4j.governance.audit;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;

/** Refuses an endless line before a reader of lines has filled the heap with it. */
final class LineLimit extends FilterInputStream {
    static final int MOST_BYTES = 8_000_000;

    private int lineBytes;

    LineLimit(InputStream in) {
        super(in);
    }

    /** The one method that an {@code InputStreamReader} calls. */
    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        for (int at = offset; at < offset + count; at++) {
            lineBytes = buffer[at] == '\n' || buffer[at] == '\r' ? 0 : lineBytes + 1;
            if (lineBytes > MOST_BYTES) {
                throw new IOException(String.format(
                        Locale.ROOT,
                        "a line is longer than the limit of %,d bytes. Write the log with score --format jsonl",
                        MOST_BYTES));
            }
        }
        return count;
    }
}
