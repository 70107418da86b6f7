package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Refusal;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.text.TextFile;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines in UTF-8 a line at a time, from a file or standard input, packed with gzip or not. */
public final class LogReader implements Closeable {
    static final int MOST_LINE_CHARS = 8_000_000;

    private final String name;
    private final BufferedReader reader;
    private long lines;
    private @Nullable Entry next;

    /**
     * One line that is not blank.
     *
     * @param problem why there is no payload; empty text when there is one
     */
    public record Entry(long line, Optional<Json.Obj> payload, String problem) {
        public boolean has(String field) {
            return payload.filter(object -> object.members().containsKey(field)).isPresent();
        }

        /** The table's row, which a payload states when rejected rows may have been left out. */
        public OptionalLong row() {
            return payload.map(object -> object.members().get("row")).orElse(Json.NULL) instanceof Json.Int row
                    ? OptionalLong.of(row.value())
                    : OptionalLong.empty();
        }
    }

    private LogReader(String name, Reader text) {
        this.name = name;
        this.reader = new BufferedReader(new LineLimit(text));
    }

    public static LogReader open(Path file) throws IOException {
        String name = TableSource.of(file).toString();
        LogReader log;
        try {
            log = new LogReader(name, TextFile.open(file, StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw unreadable(name, 0, e);
        }
        try {
            log.next = log.read();
        } catch (LogException e) {
            log.close();
            throw e;
        }
        return log;
    }

    private static LogException unreadable(String name, long line, IOException cause) {
        String why = TextFile.describe(cause, StandardCharsets.UTF_8);
        return new LogException(
                Problem.of(EvidenceCode.LOG_UNREADABLE, why).inFile(name).atLine(line), cause);
    }

    /** The entry that {@link #take} would give; null at the end. */
    public @Nullable Entry peek() {
        return next;
    }

    /** A log that breaks off gives an {@link UncheckedIOException}. */
    public Entry take() {
        Entry entry = Objects.requireNonNull(next);
        try {
            next = read();
        } catch (LogException e) {
            throw new UncheckedIOException(e);
        }
        return entry;
    }

    private @Nullable String nextLine() throws LogException {
        try {
            return reader.readLine();
        } catch (IOException e) {
            throw unreadable(name, lines + 1, e);
        }
    }

    private @Nullable Entry read() throws LogException {
        for (String line = nextLine(); line != null; line = nextLine()) {
            if (++lines == 1 && (line.strip().matches("[{\\[]") || line.startsWith("row,"))) {
                Sentence fault = Sentence.of("this is not one JSON payload a line. Write the log with ")
                        .then(Setting.JSON_LINES);
                throw new LogException(Problem.of(EvidenceCode.NOT_A_LOG, fault).inFile(name), null);
            }
            if (!line.isBlank()) {
                return parse(line);
            }
        }
        return null;
    }

    private Entry parse(String text) {
        try {
            return new Entry(
                    lines, Optional.of(JsonField.root(JsonReader.read(text)).object()), "");
        } catch (JsonException e) {
            // The reader's own place would always be line 1.
            String cause = String.valueOf(e.getMessage()).replaceFirst("^[^:]*: ", "");
            return new Entry(lines, Optional.empty(), "not a payload: " + cause);
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    /** Refuses an endless line before a reader of lines has filled the heap with it. */
    private static final class LineLimit extends FilterReader {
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
                if (lineChars > MOST_LINE_CHARS) {
                    throw new IOException(String.format(
                            Locale.ROOT,
                            "the line is longer than the limit of %,d characters. A log has one JSON payload a line",
                            MOST_LINE_CHARS));
                }
            }
            return count;
        }
    }

    /** A log that cannot be read on. */
    private static final class LogException extends IOException implements Refusal {
        private static final long serialVersionUID = 1L;

        private final Problem problem;

        LogException(Problem problem, @Nullable IOException cause) {
            super(problem.message(), cause);
            this.problem = problem;
        }

        @Override
        public List<Problem> problems() {
            return List.of(problem);
        }
    }
}
