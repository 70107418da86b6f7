package dev.compileml4j.data.text;

import dev.compileml4j.data.number.EightBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file's bytes after line feeds that an even number of quotes precedes, which in a well-formed file are the ends of
 * records. A stray quote can mislead it, so whoever splits a chunk must check that it ends outside quotes.
 */
final class ChunkCutter {
    /** So many reads without a place to cut end the cutting. They are far shorter than the longest row allowed. */
    private static final int MOST_READS = 8;

    private static final long LOW_BITS = ~EightBytes.TOP_BITS;

    private final InputStream file;
    private final int readBytes;
    private byte[] uncut = new byte[0];
    private boolean stopped;
    private @Nullable IOException failure;

    ChunkCutter(InputStream file, int readBytes) {
        this.file = file;
        this.readBytes = readBytes;
    }

    /** The next chunk, or null if no more can be cut. The cuts depend only on the content, however a pipe delivers it. */
    @Nullable
    Chunk next() {
        for (int reads = 0; !stopped && reads < MOST_READS; reads++) {
            byte[] bytes = Arrays.copyOf(uncut, uncut.length + readBytes + PlainLines.SPARE_BYTES);
            int length = fill(bytes, uncut.length, uncut.length + readBytes);
            int cut = lastRecordEnd(bytes, length);
            uncut = Arrays.copyOfRange(bytes, cut, length);
            if (cut > 0) {
                return new Chunk(bytes, cut);
            }
        }
        stopped = true;
        return null;
    }

    /** A failure is kept for {@link #rest}, so that it comes after the bytes before it. */
    private int fill(byte[] bytes, int from, int to) {
        int length = from;
        try {
            while (!stopped && length < to) {
                int read = file.read(bytes, length, to - length);
                stopped = read < 0;
                length += Math.max(read, 0);
            }
        } catch (IOException e) {
            failure = e;
            stopped = true;
        }
        return length;
    }

    private static int lastRecordEnd(byte[] bytes, int length) {
        boolean inQuotes = hasOddQuotes(bytes, length);
        int end = length;
        while (end > 0 && (inQuotes || bytes[end - 1] != '\n')) {
            inQuotes ^= bytes[--end] == '"';
        }
        return end;
    }

    /** Looks at eight bytes at a time. Those beyond the length are zeros. */
    private static boolean hasOddQuotes(byte[] bytes, int length) {
        long toggles = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            long zeroWhereQuote = EightBytes.at(bytes, at) ^ ('"' * EightBytes.EACH);
            toggles ^= ~(((zeroWhereQuote & LOW_BITS) + LOW_BITS) | zeroWhereQuote | LOW_BITS);
        }
        return Long.bitCount(toggles) % 2 == 1;
    }

    /** Everything after the last chunk. */
    InputStream rest() {
        IOException cause = failure;
        InputStream unread = cause == null
                ? file
                : new InputStream() {
                    @Override
                    public int read() throws IOException {
                        throw cause;
                    }

                    @Override
                    public int read(byte[] bytes, int offset, int length) throws IOException {
                        throw cause;
                    }
                };
        return new SequenceInputStream(new ByteArrayInputStream(uncut), unread);
    }
}
