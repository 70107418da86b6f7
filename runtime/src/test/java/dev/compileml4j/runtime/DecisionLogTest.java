package dev.compileml4j.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.runtime.log.LogWriter;
import dev.compileml4j.testkit.LiteralLog;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines and files are checked as {@code docs/decision-log.md} describes them, without the product's reader. */
class DecisionLogTest {
    private static final Row ROW =
            Row.builder().number("income", 25_000).number("late", 2).build();

    @TempDir
    Path folder;

    private Path file;
    private Decider decider;

    @BeforeEach
    void load() throws IOException {
        file = folder.resolve("log.jsonl");
        decider = Decider.load(Repository.root().resolve("docs/example.json"));
    }

    @Test
    void aLineHoldsTheRequestAndItsDecision() throws Exception {
        String given =
                "{\n \"income\": 25000.50, \"late\": NaN, \"town\": \"S\\u00e3o\\n\", \"more\": [1e400, -Infinity, {}]}";
        Instant before = Instant.now().minusMillis(1);
        LoggedDecision logged;
        try (DecisionLog log = DecisionLog.open(file)) {
            logged = log.decide(decider.withTopK(1), "A\"1", Row.fromJson(given));
            assertThat(chain()).as("on disk before it is given").hasSize(1);
        }

        JsonNode line = chain().get(0);
        assertThat(Files.readString(file))
                .contains(
                        "\"record\":{\"income\":25000.50,\"late\":null,\"town\":\"São\\n\",\"more\":[1e400,-1e999,{}]}");
        assertThat(line.get("id").asText()).isEqualTo("A\"1");
        assertThat(line.get("top_k").asInt()).isEqualTo(1);
        assertThat(Instant.parse(line.get("time").asText())).isBetween(before, Instant.now());
        assertThat(line.get("decision"))
                .isEqualTo(TestJson.parse(logged.decision().toJson()));
        assertThat(line.get("hash").asText()).isEqualTo(logged.lineHash());
        assertThat(Artifact.load(folder.resolve(
                        "log.jsonl.artifacts/" + line.get("artifact_hash").asText() + ".json")))
                .isEqualTo(decider.artifact());
    }

    @Test
    void threadsRotationsAndReopeningKeepOneChain() throws Exception {
        Map<Long, String> given = new ConcurrentHashMap<>();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        for (int run = 0; run < 3; run++) {
            try (DecisionLog log = DecisionLog.open(file, 20_000)) {
                List<Callable<String>> calls = new ArrayList<>();
                for (int call = 0; call < 100; call++) {
                    String id = run + "-" + call;
                    calls.add(() -> given.put(log.decide(decider, id, ROW).seq(), id));
                }
                for (Future<String> call : threads.invokeAll(calls)) {
                    assertThat(call.get()).isNull();
                }
            }
        }
        threads.shutdown();

        assertThat(chain())
                .hasSize(300)
                .allMatch(line ->
                        line.get("id").asText().equals(given.get(line.get("seq").asLong())));
        assertThat(rotated()).hasSizeGreaterThan(5);
        for (Path earlier : rotated()) {
            List<String> lines = Files.readAllLines(earlier);
            long lastSeq =
                    TestJson.parse(lines.get(lines.size() - 1)).get("seq").asLong();
            assertThat(earlier).hasFileName(String.format(Locale.ROOT, "log.jsonl.%012d", lastSeq));
        }
    }

    @Test
    void everyFileIsPrivateToItsOwner() throws IOException {
        add(2, 1);
        Files.writeString(file, "{\"log_", StandardOpenOption.APPEND);
        add(1, 1);

        try (Stream<Path> made = Files.walk(folder)) {
            assertThat(made.skip(1).toList())
                    .hasSize(7)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .endsWith("------"));
        }
    }

    @Test
    void aCrashAtAnyByteLosesNoWholeLine() throws Exception {
        add(2, Long.MAX_VALUE);
        byte[] whole = Files.readAllBytes(file);
        int firstEnd = Files.readString(file).indexOf('\n') + 1;
        IntStream edges = IntStream.of(1, 14, 15, firstEnd - 2, firstEnd - 1, firstEnd, firstEnd + 1, whole.length - 1);
        for (int cut :
                IntStream.concat(edges, new Random(1).ints(20, 1, whole.length)).toArray()) {
            Files.write(file, Arrays.copyOf(whole, cut));
            // A crash would have come before the lock noted these lines.
            Files.delete(folder.resolve("log.jsonl.lock"));
            int wholeLines = cut >= whole.length - 1 ? 2 : cut >= firstEnd - 1 ? 1 : 0;
            int tornFrom = wholeLines == 0 ? 0 : wholeLines == 1 ? firstEnd : whole.length;
            try (DecisionLog log = DecisionLog.open(file)) {
                assertThat(log.decide(decider, "next", ROW).seq()).isEqualTo(wholeLines + 1);
                Path torn = folder.resolve("log.jsonl.torn-" + (wholeLines + 1));
                assertThat(Files.exists(torn)).isEqualTo(cut > tornFrom);
                if (cut > tornFrom) {
                    assertThat(Files.readString(torn))
                            .isEqualTo(new String(whole, tornFrom, cut - tornFrom, UTF_8) + "\n");
                    Files.delete(torn);
                }
            }
            assertThat(chain()).hasSize(wholeLines + 1);
        }
    }

    @Test
    void aCrashDuringARotationKeepsTheChain() throws Exception {
        add(3, Long.MAX_VALUE);
        Files.move(file, folder.resolve("log.jsonl.000000000003"));
        add(1, Long.MAX_VALUE);

        assertThat(chain()).hasSize(4);
    }

    @Test
    void aFileThatIsMovedAwayIsFollowedByANewOne() throws Exception {
        try (DecisionLog log = DecisionLog.open(file)) {
            log.decide(decider, "1", ROW);
            Files.move(file, folder.resolve("log.jsonl.000000000001"));
            log.decide(decider, "2", ROW);
        }

        assertThat(Files.readAllLines(file)).hasSize(1);
        assertThat(chain()).hasSize(2);
    }

    @Test
    void linesThatWereLostBetweenWritersLeaveAGapUnlessTheWholeLogIsGone() throws Exception {
        add(3, 1);
        String third = chain().get(2).get("hash").asText();
        Files.writeString(file, "");
        List<String> warnings = new ArrayList<>();

        LogWriter.open(file, 1, warnings::add).close();
        add(1, 1);

        assertThat(warnings).singleElement().asString().contains("reached line 3", "after line 2 are gone");
        assertThat(file).content().contains("\"seq\":4,\"previous\":\"" + third);
        for (Path part : rotated()) {
            Files.delete(part);
        }
        Files.delete(file);
        add(1, 1);
        assertThat(chain()).hasSize(1);
    }

    @Test
    void aWriterStopsRatherThanForkTheChain() throws Exception {
        add(2, Long.MAX_VALUE);
        List<String> lines = Files.readAllLines(file);
        Files.writeString(file, lines.get(0) + "\n");
        Files.delete(folder.resolve("log.jsonl.lock"));

        try (DecisionLog log = DecisionLog.open(file)) {
            Files.writeString(file, lines.get(1) + "\n", StandardOpenOption.APPEND);
            assertThatThrownBy(() -> log.decide(decider, "fork", ROW)).hasMessageContaining("something else has added");
        }
        assertThat(chain()).hasSize(2);
    }

    @Test
    void aFailedWriteWithholdsTheDecisionAndTheNextMaySucceed() throws Exception {
        try (DecisionLog log = DecisionLog.open(file, 1)) {
            log.decide(decider, "1", ROW);
            Path inTheWay = Files.createDirectory(folder.resolve("log.jsonl.000000000001"));
            assertThatThrownBy(() -> log.decide(decider, "lost", ROW))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("cannot be written");
            Files.delete(inTheWay);
            log.decide(decider, "2", ROW);
        }

        assertThat(chain()).extracting(line -> line.get("id").asText()).containsExactly("1", "2");
    }

    @Test
    void anInterruptedCallerDoesNotCloseTheLog() throws Exception {
        try (DecisionLog log = DecisionLog.open(file)) {
            Thread.currentThread().interrupt();
            log.decide(decider, "1", ROW);
            assertThat(Thread.interrupted()).isTrue();
            log.decide(decider, "2", ROW);
        }

        assertThat(chain()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,income",
                "id,income\n1,2",
                "{\"band\":\"G1\"}\n",
                "{\"band\":\"G1\"}\n{\"ba",
                "{\n  \"a\": 1\n}\n"
            })
    void anotherKindOfFileIsLeftAsItIs(String text) throws IOException {
        Files.writeString(file, text);

        assertThatThrownBy(() -> DecisionLog.open(file)).hasMessageContaining("not a chained decision log");
        assertThat(file).hasContent(text);
        assertThat(folder.toFile().list()).containsExactly("log.jsonl");
    }

    @Test
    void aLogOfALaterVersionIsNotAddedTo() throws IOException {
        add(1, Long.MAX_VALUE);
        Files.writeString(file, Files.readString(file).replace("\"log_version\":2", "\"log_version\":3"));

        assertThatThrownBy(() -> DecisionLog.open(file)).hasMessageContaining("of version 2");
    }

    @Test
    void aLogHasOneWriterUnderAnyName() throws IOException {
        try (DecisionLog log = DecisionLog.open(file)) {
            Path link = Files.createSymbolicLink(folder.resolve("link"), file);
            assertThatThrownBy(() -> DecisionLog.open(link)).hasMessageContaining("another writer");
            assertThat(log.decide(decider, "1", ROW).seq()).isEqualTo(1);
        }
        assertThatThrownBy(() -> DecisionLog.open(folder)).hasMessageContaining("plain file");
        assertThatThrownBy(() -> DecisionLog.open(folder.resolve("a/b"))).hasMessageContaining("no such folder");
    }

    @Test
    void whatCouldNotBeReadBackIsRefused() throws IOException {
        List<Row> rows = List.of(
                Row.builder().number("income", 1).build(),
                ROW.toBuilder().category("note", "\ud800").build(),
                ROW.toBuilder().category("note", "x".repeat(2 << 20)).build(),
                Row.fromJson("{\"income\":1,\"late\":1,\"a\":" + "[".repeat(200) + "]".repeat(200) + "}"));
        try (DecisionLog log = DecisionLog.open(file)) {
            for (Row row : rows) {
                assertThatThrownBy(() -> log.decide(decider, "1", row)).isInstanceOf(RowException.class);
            }
        }
        assertThat(file).isEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2", "policy"})
    void aRowOfAnyJavaValuesIsDecidedAlikeFromItsJson(String stored) throws IOException {
        Decider model = Decider.load(Repository.fixture("compatibility/" + stored + "/decision.json"));
        List<Object> awkward = Arrays.asList(
                null,
                Double.NaN,
                Double.POSITIVE_INFINITY,
                -0.0,
                22.2f,
                1e22,
                5e-324,
                -9,
                36L,
                (short) 1,
                true,
                false,
                'f',
                "NA",
                " 12.5 ",
                new BigDecimal("36.00"),
                new BigDecimal("1E+3"),
                new BigDecimal("0.1234567890123456789"),
                BigInteger.TEN.pow(30),
                Action.REFER);
        Random random = new Random(2);
        int decided = 0;
        for (int trial = 0; trial < 1000; trial++) {
            Map<String, Object> values = new HashMap<>(Map.of("day", LocalDate.of(2024, 1, 31)));
            for (InputColumn input : model.artifact().inputs()) {
                Object ordinary = input.labels().isEmpty()
                        ? random.nextInt(100)
                        : input.labels().get(random.nextInt(input.labels().size()));
                values.put(
                        input.name(), random.nextInt(3) == 0 ? awkward.get(random.nextInt(awkward.size())) : ordinary);
            }
            Row row = Row.of(values);
            Row again = Row.fromJson(row.toJson());
            assertThat(again.text("day")).hasValue("2024-01-31");
            if (model.faults(row).isEmpty()) {
                assertThat(model.decide(again)).as(row.toJson()).isEqualTo(model.decide(row));
                decided++;
            }
        }
        assertThat(decided).isGreaterThan(300);
    }

    private void add(int lines, long rotateBytes) throws IOException {
        try (DecisionLog log = DecisionLog.open(file, rotateBytes)) {
            for (int line = 0; line < lines; line++) {
                log.decide(decider, "L" + line, ROW);
            }
        }
    }

    private List<Path> rotated() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(path -> path.toString().matches(".*\\.\\d{12}"))
                    .sorted()
                    .toList();
        }
    }

    private List<JsonNode> chain() throws IOException {
        return LiteralLog.read(file);
    }
}
