package dev.compileml4j.data.jsonl;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TypedLines;
import dev.compileml4j.data.text.PeekedText;
import dev.compileml4j.data.text.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of a file of JSON Lines. The columns must be known before the first block, so a file is read once for its
 * keys. What can be read only once gets its columns from its first lines.
 */
public final class JsonLinesBlocks implements BlockSource {
    private static final Pattern NAME = Pattern.compile("(?is).*\\.(jsonl|ndjson)(\\.gz)?");

    /** An object or a list of them. A header of delimited text may start with a brace or a bracket too. */
    private static final Pattern START = Pattern.compile("\\s*(\\{\\s*[\"}]|\\[\\s*\\{)");

    private static final int START_BYTES = 256;
    private static final int HELD_LINES = 10_000;
    private static final int HELD_CHARS = 16_000_000;

    private final TableSource source;
    private final TextFile file;
    private final JsonLineReader lines;
    private final Deque<JsonLine> held = new ArrayDeque<>();
    private final Header header;
    private final Map<String, Integer> columnOfKey = new HashMap<>();
    private final AbsentKeys absent;
    private final List<String> keys = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    /** The last line whose keys were seen. */
    private long linesSeen;

    private final boolean allSeen;
    private long linesRead;

    /**
     * Takes over the file once it has its columns.
     *
     * @param canReopen whether the source's path gives the same text again
     */
    public JsonLinesBlocks(TableSource source, TextFile file, boolean canReopen) throws IOException {
        this.source = source;
        this.file = file;
        lines = new JsonLineReader(source, file);
        allSeen = canReopen;
        JsonKeys seen = new JsonKeys(source.toString());
        if (canReopen) {
            seeAllLines(seen);
        } else {
            holdFirstLines(seen);
        }
        header = Header.of(source.toString(), seen.columns());
        header.names().forEach(key -> columnOfKey.put(key, columnOfKey.size()));
        absent = new AbsentKeys(header);
    }

    /** Whether the text starts as JSON does, or its name says that it is JSON Lines. */
    public static boolean isFor(TableSource source, TextFile file) throws IOException {
        InputStream bytes = file.bytes();
        bytes.mark(START_BYTES);
        String start = new String(bytes.readNBytes(START_BYTES), StandardCharsets.ISO_8859_1);
        bytes.reset();
        return START.matcher(start).lookingAt()
                || NAME.matcher(source.path().toString()).matches();
    }

    private void seeAllLines(JsonKeys seen) throws IOException {
        try (TextFile again = TextFile.open(source.path(), source.encoding())) {
            JsonLineReader all = new JsonLineReader(source, again);
            for (JsonLine line = all.next(); line != null; line = all.next()) {
                seen.add(line);
                linesSeen = line.number();
            }
        }
    }

    private void holdFirstLines(JsonKeys seen) {
        int chars = 0;
        for (JsonLine line = lines.next(); line != null; line = lines.next()) {
            seen.add(line);
            linesSeen = line.number();
            held.add(line);
            chars += line.text().length();
            if (held.size() == HELD_LINES || chars > HELD_CHARS) {
                return;
            }
        }
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public CellBlock read(int maxRows, int maxWeight) {
        TypedLines.Builder block = new TypedLines.Builder(header.size());
        while (block.hasRoom(maxRows, maxWeight)) {
            JsonLine line = held.isEmpty() ? lines.next() : held.remove();
            if (line == null) {
                break;
            }
            linesRead = line.number();
            @Nullable Object[] row = new Object[header.size()];
            Optional<Problem> fault = line.read(keys, values).or(() -> place(row));
            if (fault.isPresent()) {
                block.addBad(line.number(), List.of(line.text()), fault.get());
            } else {
                absent.settle(line.number(), row);
                block.add(line.number(), row);
            }
        }
        return block.build();
    }

    /** Puts the values of the line that was just read into their columns, or says why they do not fit. */
    private Optional<Problem> place(@Nullable Object[] row) {
        for (int at = 0; at < keys.size(); at++) {
            Integer column = columnOfKey.get(keys.get(at));
            if (column == null) {
                String late = "the key " + Records.quote(keys.get(at)) + " is not in the first " + linesSeen
                        + " lines, which gave the columns. Name a file, whose keys are all read first, or write"
                        + " every key on the first line";
                return Optional.of(Problem.of(TableCode.UNNAMED_VALUE, late));
            }
            if (row[column] != null) {
                String twice = "the key " + Records.quote(keys.get(at)) + " is given twice. Remove one";
                return Optional.of(Problem.of(TableCode.NOT_A_JSON_RECORD, twice));
            }
            row[column] = values.get(at);
        }
        return Optional.empty();
    }

    @Override
    public List<Problem> notes() {
        return absent.note().stream().toList();
    }

    @Override
    public double fractionRead() {
        return allSeen ? Math.min(1, (double) linesRead / linesSeen) : Double.NaN;
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw PeekedText.failure(source, 0, e);
        }
    }
}
