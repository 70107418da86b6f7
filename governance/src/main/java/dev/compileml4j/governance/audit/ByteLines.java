package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.text.TextFile;
import dev.compileml4j.governance.scan.EvidenceCode;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The lines of one file, undecoded: a hash is of bytes, and a crash may tear a line inside a character. */
final class ByteLines implements Closeable {
    static final int MOST_LINE_CHARS = 8_000_000;

    private final String name;
    private final InputStream in;
    private byte[] buffer = new byte[1 << 16];
    private int start;
    private int end;
    private boolean afterReturn;
    private long lines;
    private int lineBytes;

    private ByteLines(String name, InputStream in) {
        this.name = name;
        this.in = in;
    }

    /** Opens a file or standard input, packed with gzip or not. */
    static ByteLines open(Path file) throws LogException {
        String name = TableSource.of(file).toString();
        try {
            TextFile text = TextFile.open(file, StandardCharsets.UTF_8);
            if (!text.isParquet()) {
                return new ByteLines(name, text.bytes());
            }
            text.close();
        } catch (IOException e) {
            throw LogException.unreadable(name, 0, e);
        }
        Sentence parquet = Sentence.of("is Parquet, but a decision log is JSON Lines. Score with ")
                .then(Setting.LOG)
                .then(" to write one");
        throw new LogException(Problem.of(EvidenceCode.LOG_UNREADABLE, parquet).inFile(name), null);
    }

    String name() {
        return name;
    }

    /** The number of the line that was given last, from 1. */
    long line() {
        return lines;
    }

    /** The length of that line. */
    int lineBytes() {
        return lineBytes;
    }

    /** The next line without its ending, which is LF, CR LF or CR; null at the end. */
    byte @Nullable [] next() throws LogException {
        try {
            return read();
        } catch (IOException e) {
            throw LogException.unreadable(name, lines + 1, e);
        }
    }

    private byte @Nullable [] read() throws IOException {
        if (afterReturn && (start < end || fill()) && buffer[start] == '\n') {
            start++;
        }
        int length = 0;
        int chars = 0;
        boolean ended = false;
        while (!ended && (start + length < end || fill())) {
            int at = start + length;
            for (; at < end && buffer[at] != '\n' && buffer[at] != '\r'; at++) {
                chars += (buffer[at] & 0xC0) == 0x80 ? 0 : 1;
            }
            ended = at < end;
            length = at - start;
            if (chars > MOST_LINE_CHARS || length > 4 * MOST_LINE_CHARS) {
                throw new IOException(String.format(
                        Locale.ROOT,
                        "the line is longer than the limit of %,d characters. A log has one JSON payload a line",
                        MOST_LINE_CHARS));
            }
        }
        if (!ended && length == 0) {
            return null;
        }
        byte[] line = Arrays.copyOfRange(buffer, start, start + length);
        afterReturn = ended && buffer[start + length] == '\r';
        start += length + (ended ? 1 : 0);
        lines++;
        lineBytes = length;
        return line;
    }

    /** Reads on, and keeps what was not given yet. False at the end of the file. */
    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, end - start);
            end -= start;
            start = 0;
        } else if (end == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * end);
        }
        int count = in.read(buffer, end, buffer.length - end);
        end += Math.max(count, 0);
        return count > 0;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
