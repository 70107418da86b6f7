package dev.compileml4j.governance.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.log.ChainedLine;
import dev.compileml4j.runtime.log.LogFields;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads a log a line at a time: bare payloads, or a chain through its rotated files. */
public final class LogReader implements Closeable {
    private static final String CURRENT_OPENING = ChainedLine.OPENING + LogFields.CURRENT_VERSION + ",";
    private static final String BYTE_ORDER_MARK = new String("\ufeff".getBytes(UTF_8), ISO_8859_1);

    private final Deque<Path> rotated;
    private final OptionalLong lastSeqInName;

    /** Opened first, so that a rotation during the reading hides nothing. */
    private @Nullable ByteLines current;

    private @Nullable ByteLines reading;
    private boolean inChain;
    private long entries;
    private @Nullable Entry next;

    /**
     * One line that is not blank.
     *
     * @param position among the entries of all the files, from 1
     * @param payload that of a bare line
     * @param problem why a bare line has no payload; otherwise empty text
     */
    public record Entry(
            long position,
            String file,
            long line,
            int bytes,
            Optional<Json.Obj> payload,
            String problem,
            Optional<ChainedEntry> chained) {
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

    private LogReader(Path file, List<Path> rotated, @Nullable ByteLines current) {
        this.rotated = new ArrayDeque<>(rotated);
        this.current = current;
        lastSeqInName = LogSource.lastSeqInName(rotated.isEmpty() ? file : rotated.get(rotated.size() - 1));
    }

    /** Opens a file with its rotated ones, or {@code -} for standard input. Any may be packed with gzip. */
    public static LogReader open(Path file) throws IOException {
        LogReader log = unread(file);
        try {
            log.next = log.read();
        } catch (IOException e) {
            log.close();
            throw e;
        }
        return log;
    }

    /** Whether a file of JSON Lines holds decisions, going by its first line, and not records that are still to be scored. */
    public static boolean holdsDecisions(Path file) throws IOException {
        try (LogReader log = open(file)) {
            Entry first = log.peek();
            return first == null
                    || first.chained().isPresent()
                    || (first.has("artifact_hash") && first.has("raw_micro"));
        }
    }

    private static LogReader unread(Path file) throws IOException {
        LogSource source = new LogSource(file);
        while (true) {
            List<Path> listed = source.rotated();
            List<Path> rotated = listed.isEmpty() || holdsAChain(listed, file) ? listed : List.of();
            // A writer that stopped while it rotated leaves no current file.
            ByteLines current = rotated.isEmpty() || Files.exists(file) ? ByteLines.open(file) : null;
            LogReader log = new LogReader(file, rotated, current);
            if (source.rotated().equals(listed)) {
                return log;
            }
            log.close();
        }
    }

    /** Files of bare payloads may have numbers in their names too, and each is a log of its own. */
    private static boolean holdsAChain(List<Path> rotated, Path current) throws IOException {
        List<Path> files = new ArrayList<>(Files.exists(current) ? List.of(current) : List.of());
        files.addAll(rotated);
        for (Path file : files) {
            try (ByteLines lines = ByteLines.open(file)) {
                byte[] first = lines.next();
                if (first != null && startsWith(first, ChainedLine.OPENING)) {
                    return true;
                }
            } catch (LogException unreadable) {
                // If it belongs to the log, reading it will say so.
            }
        }
        return false;
    }

    /** The seq that the chain must reach, because a rotated file is named after it. */
    OptionalLong lastSeqInName() {
        return lastSeqInName;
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
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return entry;
    }

    private @Nullable Entry read() throws IOException {
        for (ByteLines file = file(); file != null; file = file()) {
            byte[] line = file.next();
            if (line == null) {
                reading = null;
                file.close();
                continue;
            }
            // Copies that were joined each bring their mark.
            boolean marked = startsWith(line, BYTE_ORDER_MARK + ChainedLine.OPENING);
            Entry entry = parse(file, marked ? Arrays.copyOfRange(line, BYTE_ORDER_MARK.length(), line.length) : line);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }

    private @Nullable ByteLines file() throws LogException {
        if (reading == null && !rotated.isEmpty()) {
            reading = ByteLines.open(rotated.remove());
        } else if (reading == null) {
            reading = current;
            current = null;
        }
        return reading;
    }

    /** Null for a blank line. */
    private @Nullable Entry parse(ByteLines file, byte[] bytes) throws LogException {
        Optional<ChainedLine> link = ChainedLine.read(bytes, 0, bytes.length);
        boolean opensChain = startsWith(bytes, CURRENT_OPENING);
        boolean ofChain = inChain || opensChain || link.isPresent();
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\ufffd') >= 0) {
            try {
                text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            } catch (CharacterCodingException e) {
                if (ofChain) {
                    return chained(file, ChainedEntry.unreadable(link));
                }
                throw LogException.unreadable(file.name(), file.line(), e);
            }
        }
        if (opensChain && link.isPresent() && link.get().intact()) {
            Optional<ChainedEntry> quick = ChainedEntry.ofIntact(link.get(), text);
            if (quick.isPresent()) {
                return chained(file, quick.get());
            }
        }
        if (!ofChain && file.line() == 1 && (text.strip().matches("[{\\[]") || text.startsWith("row,"))) {
            Sentence fault = Sentence.of("this is not one JSON payload a line. Write the log with ")
                    .then(Setting.JSON_LINES);
            throw new LogException(Problem.of(EvidenceCode.NOT_A_LOG, fault).inFile(file.name()), null);
        }
        if (text.isBlank()) {
            return null;
        }
        try {
            return ofObject(file, JsonField.root(JsonReader.read(text)).object(), link);
        } catch (JsonException e) {
            // The reader's own place would always be line 1.
            String cause = String.valueOf(e.getMessage()).replaceFirst("^[^:]*: ", "");
            return ofChain
                    ? chained(file, ChainedEntry.unreadable(link))
                    : bare(file, Optional.empty(), "not a payload: " + cause);
        }
    }

    private Entry ofObject(ByteLines file, Json.Obj object, Optional<ChainedLine> link) throws LogException {
        Json version = object.members().get(LogFields.VERSION);
        // A payload may have any fields of its writer's own.
        if (object.members().containsKey("raw_micro") || (version == null && link.isEmpty())) {
            return bare(file, Optional.of(object), "");
        }
        if (version instanceof Json.Int number && number.value() > LogFields.CURRENT_VERSION) {
            String newer = "the line has log_version " + number.value() + ", and this release reads versions up to "
                    + LogFields.CURRENT_VERSION + ". Use a newer release";
            throw new LogException(
                    Problem.of(EvidenceCode.NEWER_LOG, newer)
                            .inFile(file.name())
                            .atLine(file.line()),
                    null);
        }
        return chained(file, ChainedEntry.of(link, object));
    }

    private Entry bare(ByteLines file, Optional<Json.Obj> payload, String problem) {
        return new Entry(++entries, file.name(), file.line(), file.lineBytes(), payload, problem, Optional.empty());
    }

    private Entry chained(ByteLines file, ChainedEntry line) {
        inChain = true;
        return new Entry(
                ++entries, file.name(), file.line(), file.lineBytes(), Optional.empty(), "", Optional.of(line));
    }

    /** The start is given as one character for each byte. */
    private static boolean startsWith(byte[] line, String start) {
        return new String(line, 0, Math.min(line.length, start.length()), ISO_8859_1).equals(start);
    }

    @Override
    public void close() throws IOException {
        try {
            if (reading != null) {
                reading.close();
            }
        } finally {
            if (current != null) {
                current.close();
            }
        }
    }
}
