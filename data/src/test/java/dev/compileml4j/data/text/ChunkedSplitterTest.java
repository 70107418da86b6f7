package dev.compileml4j.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.CellBlock;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Holds the chunked path to the sequential one: the same blocks, rows, lines, faults, notes and refusal. */
class ChunkedSplitterTest {
    private static final int SEQUENTIAL = 0;
    private static final TableSource SOURCE = TableSource.of(Path.of("loans.csv"));
    private static final List<String> PLAIN =
            List.of("0", "17", "-3", "2.5", "", "NA", "rent", " 12", "own ", " ", "a b", "\u001a", "x\0", "Total");
    private static final List<String> WELL_FORMED = List.of(
            "\"a,b;c\"",
            "\"\"",
            "\"say \"\"no\"\"\"",
            "\"two\nlines\"",
            "\"x\r\ny\rz\"",
            " \"padded\" ",
            "\u00e9t\u00e9",
            "\u00a05",
            "\"\n\"");
    private static final List<String> STRAY = List.of("5\" disk", "\"", "\"open", "\"a\"b", "a\rb", "1,2;3");

    private final ExecutorService pool = Executors.newFixedThreadPool(3);
    private final AtomicInteger chunksSplit = new AtomicInteger();

    @AfterEach
    void stop() {
        pool.shutdownNow();
    }

    @Test
    void anyTextReadsAsItDoesSequentially() throws IOException {
        Random random = new Random(18);
        int refused = 0;
        for (int table = 0; table < 400; table++) {
            Charset encoding = random.nextInt(4) == 0 ? Charset.forName("windows-1252") : UTF_8;
            TableSource source = SOURCE.withEncoding(encoding);
            byte[] bytes = table(random).getBytes(encoding);
            List<String> expected = transcript(source, bytes, SEQUENTIAL, 1);
            assertThat(transcript(source, bytes, 8 + random.nextInt(300), 1 + random.nextInt(3)))
                    .as("table %d", table)
                    .isEqualTo(expected);
            refused += expected.get(expected.size() - 1).startsWith("refused") ? 1 : 0;
        }
        assertThat(refused).isBetween(20, 200);
        assertThat(chunksSplit).hasValueGreaterThan(4_000);
    }

    private static String table(Random random) {
        String delimiter = pick(random, List.of(",", ",", ";", "\t", "|"));
        List<String> lineEnds =
                pick(random, List.of(List.of("\n"), List.of("\n"), List.of("\r\n"), List.of("\n", "\r\n", "\n", "\r")));
        int columns = 1 + random.nextInt(4);
        String header =
                String.join(delimiter, List.of("id", "income", "home", "bad").subList(0, columns));
        double wellFormed = pick(random, List.of(0.0, 0.002, 0.2));
        double stray = pick(random, List.of(0.0, 0.0, 0.001));
        StringBuilder text = new StringBuilder(header);
        for (int row = 0, rows = random.nextInt(1200); row < rows; row++) {
            List<String> cells = new ArrayList<>();
            for (int cell = 0; cell < columns; cell++) {
                double draw = row < 45 ? 1 : random.nextDouble();
                cells.add(
                        draw < stray
                                ? pick(random, STRAY)
                                : draw < wellFormed
                                        ? pick(random, WELL_FORMED)
                                        : draw < 0.1 && columns > 1 ? pick(random, PLAIN) : "" + random.nextInt(900));
            }
            String line = String.join(delimiter, cells);
            if (row >= 45 && columns > 1 && random.nextInt(150) == 0) {
                line = pick(random, List.of("", header, "Subtotal", delimiter.repeat(columns - 1), line + delimiter));
            }
            text.append(pick(random, lineEnds)).append(line);
        }
        return text + pick(random, List.of("", "\n", "\r\n", "\n\n", "\n ", "\nSource: risk mart\n", "\n(9 rows)"));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void aStrayQuoteDoesNotCutAQuotedCellInTwo() throws IOException {
        String filler = "1,plain\n".repeat(60);
        byte[] bytes = ("id,note\n" + filler + "2,5\" disk\n3,\"first\nsecond\"\n" + filler).getBytes(UTF_8);
        for (int chunkBytes = 8; chunkBytes < 80; chunkBytes++) {
            assertThat(transcript(SOURCE, bytes, chunkBytes, 2))
                    .contains("62 [2, 5\" disk]", "63 [3, first\nsecond]", "65 [1, plain]", "124 [1, plain]");
        }
    }

    @Test
    void aFaultFarDownIsReportedInTheSameWayOnAnyThreads() throws IOException {
        byte[] text = ("id,income\n" + "1234,52000\n".repeat(60_000)).getBytes(UTF_8);
        byte[] badByte = text.clone();
        badByte[10 + 11 * 49_998 + 2] = (byte) 0xE9; // on line 50,000
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(text);
        }
        byte[] cutShort = Arrays.copyOf(packed.toByteArray(), packed.size() * 3 / 4);

        List<String> undecodable = transcript(SOURCE, badByte, ChunkedSplitter.CHUNK_BYTES, 1);
        assertThat(undecodable).last().asString().matches(".*line (499[89]\\d|50000): the text is not valid UTF-8.*");
        assertThat(transcript(SOURCE, badByte, ChunkedSplitter.CHUNK_BYTES, 3)).isEqualTo(undecodable);
        List<String> damaged = transcript(SOURCE, cutShort, ChunkedSplitter.CHUNK_BYTES, 1);
        assertThat(damaged).last().asString().contains("gzip data is cut short");
        assertThat(transcript(SOURCE, cutShort, ChunkedSplitter.CHUNK_BYTES, 3)).isEqualTo(damaged);
    }

    private List<String> transcript(TableSource source, byte[] bytes, int chunkBytes, int threads) throws IOException {
        List<String> said = new ArrayList<>();
        try (TextFile file = TextFile.open(new ByteArrayInputStream(bytes), source.encoding())) {
            TextBlocks blocks = new TextBlocks(source, file, chunkBytes);
            blocks.readAheadOn(
                    task -> {
                        chunksSplit.incrementAndGet();
                        if (threads > 1) {
                            pool.execute(task);
                        }
                    },
                    threads);
            said.add("header " + blocks.header().names());
            for (CellBlock block = blocks.read(97, 900); block.rows() > 0; block = blocks.read(97, 900)) {
                said.add("block");
                for (int row = 0; row < block.rows(); row++) {
                    String fault = Optional.ofNullable(block.fault(row))
                            .map(Problem::message)
                            .orElse("");
                    said.add(block.line(row) + " " + block.texts(row) + fault);
                }
            }
            blocks.notes().forEach(note -> said.add(note.message()));
        } catch (TableException e) {
            said.add("refused: " + e.getMessage());
        }
        return said;
    }
}
