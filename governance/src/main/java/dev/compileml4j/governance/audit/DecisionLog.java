package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines a line at a time, from a file or standard input, packed with gzip or not. */
final class DecisionLog implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};

    private final String name;
    private final BufferedReader reader;
    private long lines;
    private @Nullable Entry next;

    /**
     * One line that is not blank.
     *
     * @param problem why there is no payload; empty text when there is one
     */
    record Entry(long line, Optional<Json.Obj> payload, String problem) {
        boolean has(String field) {
            return payload.filter(object -> object.members().containsKey(field)).isPresent();
        }

        /** The table's row, which a payload states when rejected rows may have been left out. */
        OptionalLong row() {
            return payload.map(object -> object.members().get("row")).orElse(Json.NULL) instanceof Json.Int row
                    ? OptionalLong.of(row.value())
                    : OptionalLong.empty();
        }
    }

    private DecisionLog(String name, InputStream bytes) throws IOException {
        this.name = name;
        InputStream in = new BufferedInputStream(bytes, BUFFER_BYTES) {
            /** Told that nothing is waiting, GZIPInputStream drops the later members of a concatenated file. */
            @Override
            public synchronized int available() {
                return 1;
            }
        };
        in.mark(GZIP.length);
        boolean packed = Arrays.equals(in.readNBytes(GZIP.length), GZIP);
        in.reset();
        reader = new BufferedReader(new InputStreamReader(
                new LineLimit(packed ? new GZIPInputStream(in, BUFFER_BYTES) : in), StandardCharsets.UTF_8));
        next = read();
    }

    static DecisionLog open(Path file) throws IOException {
        boolean standardInput = file.toString().equals("-");
        String name = standardInput ? "standard input" : file.toString();
        if (!standardInput && Files.isDirectory(file)) {
            throw new IOException(name + ": is a folder, not a log of decisions");
        }
        InputStream bytes = standardInput ? System.in : Files.newInputStream(file);
        try {
            return new DecisionLog(name, bytes);
        } catch (IOException e) {
            bytes.close();
            throw new IOException(name + ": " + e.getMessage(), e);
        }
    }

    /** The entry that {@link #take} would give; null at the end. */
    @Nullable
    Entry peek() {
        return next;
    }

    /** A log that breaks off gives an {@link UncheckedIOException}. */
    Entry take() {
        Entry entry = Objects.requireNonNull(next);
        try {
            next = read();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    new IOException(name + ": cannot be read after line " + lines + ": " + e.getMessage(), e));
        }
        return entry;
    }

    private @Nullable Entry read() throws IOException {
        for (String text = reader.readLine(); text != null; text = reader.readLine()) {
            String line = ++lines == 1 && text.startsWith("\ufeff") ? text.substring(1) : text;
            if (lines == 1 && (line.strip().matches("[{\\[]") || line.startsWith("row,"))) {
                throw new IOException("this is not one JSON payload a line. Write the log with score --format jsonl");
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
}
