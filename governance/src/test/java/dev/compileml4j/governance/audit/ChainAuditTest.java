package dev.compileml4j.governance.audit;

import static dev.compileml4j.governance.audit.LiteralChain.hashOf;
import static dev.compileml4j.governance.audit.LiteralChain.linked;
import static dev.compileml4j.governance.audit.LiteralChain.rechained;
import static dev.compileml4j.governance.audit.LiteralChain.rehashed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Audit;
import dev.compileml4j.governance.Auditor;
import dev.compileml4j.governance.Difference;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.DecisionLog;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.log.LogFiles;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library writes one log, with a swap and rotations. Each test then spoils a copy. */
class ChainAuditTest {
    private static final Path STORED = Repository.fixture("compatibility/policy");
    private static final int LINES = 12;

    @TempDir
    static Path written;

    private static Path log;
    private static Decider first;
    private static Decider second;
    private static List<String> sound;

    @TempDir
    Path folder;

    private final List<Difference> differences = new ArrayList<>();

    @BeforeAll
    static void write() throws IOException {
        first = Decider.load(STORED.resolve("decision.json"));
        second = Decider.load(STORED.resolve("best.json"));
        log = written.resolve("log.jsonl");
        try (DecisionLog writer = DecisionLog.open(log, 6000)) {
            for (int row = 0; row < LINES; row++) {
                writer.decide(row < 7 ? first : second.withTopK(1), "A-" + row, applicant(row));
            }
        }
        sound = new ArrayList<>();
        for (Path file : new LogFiles(log).rotated()) {
            sound.addAll(Files.readAllLines(file));
        }
        sound.addAll(Files.readAllLines(log));
    }

    private static Row applicant(int row) throws IOException {
        List<String> table = Files.readAllLines(STORED.resolve("applicants.csv"));
        String[] names = table.get(0).split(",", -1);
        String[] cells = table.get(row + 1).split(",", -1);
        Map<String, String> values = new HashMap<>(Map.of("name", "Zoë Müller 李"));
        IntStream.range(0, names.length).forEach(column -> values.put(names[column], cells[column]));
        return Row.of(values);
    }

    private static Auditor auditor() {
        return Auditor.ofFolder(new LogFiles(log).artifacts());
    }

    private Audit audit(Auditor auditor, Path file) throws IOException {
        differences.clear();
        return auditor.audit(file, differences::add);
    }

    private Audit audit(Auditor auditor, List<String> lines) throws IOException {
        return audit(auditor, Files.write(folder.resolve("copy.jsonl"), lines));
    }

    private void expectOne(List<String> lines, long line, String words) throws IOException {
        assertThat(audit(auditor(), lines).passed()).isFalse();
        expectOne(line, words);
    }

    private void expectOne(long line, String words) {
        assertThat(differences).hasSize(1);
        assertThat(differences.get(0).line()).as("%s", differences).hasValue(line);
        assertThat(String.join("; ", differences.get(0).problems())).contains(words);
    }

    private static List<String> with(int index, UnaryOperator<String> edit) {
        List<String> lines = new ArrayList<>(sound);
        lines.set(index, edit.apply(lines.get(index)));
        return lines;
    }

    private static List<String> inserting(int index, List<String> more) {
        List<String> lines = new ArrayList<>(sound);
        lines.addAll(index, more);
        return lines;
    }

    private static String otherId(String line) {
        return line.replace("\"id\":\"A-", "\"id\":\"B-");
    }

    private Path copyOfFiles() throws IOException {
        for (Path file : new LogFiles(log).rotated()) {
            Files.copy(file, folder.resolve(file.getFileName()));
        }
        return Files.copy(log, folder.resolve("log.jsonl"));
    }

    @Test
    void theWrittenLogIsTheChainOfItsPageAndNeedsNothingElse() throws IOException {
        assertThat(new LogFiles(log).rotated()).hasSizeGreaterThan(1);
        assertThat(rechained(sound)).isEqualTo(sound).hasSize(LINES);

        Audit audit = audit(Auditor.ofKeptArtifacts(), log);

        assertThat(differences).isEmpty();
        assertThat(audit.passed()).isTrue();
        assertThat(audit.warnings()).isEmpty();
        assertThat(audit.replayed()).isEqualTo(LINES);
        assertThat(audit.artifacts())
                .containsExactly(
                        entry(first.artifact().hash(), 7L),
                        entry(second.artifact().hash(), 5L));
        assertThat(audit.lastSeq()).hasValue(LINES);
        assertThat(audit.lastHash()).hasValue(hashOf(sound.get(LINES - 1)));
    }

    @Test
    void anyChangedByteIsOneDifferenceOnItsLine() throws IOException {
        Random random = new Random(1);
        Auditor auditor = auditor();
        for (int trial = 0; trial < 90; trial++) {
            int index = random.nextInt(LINES);
            int start = sound.subList(0, index).stream()
                    .mapToInt(line -> line.getBytes(UTF_8).length + 1)
                    .sum();
            int length = sound.get(index).getBytes(UTF_8).length;
            // The heading and the link are a small part of a line, and matter most.
            int at = List.of(16 + random.nextInt(150), random.nextInt(length), length - 1 - random.nextInt(170))
                    .get(trial % 3);
            byte[] bytes = (String.join("\n", sound) + "\n").getBytes(UTF_8);
            byte other = (byte) (random.nextBoolean() ? '0' + random.nextInt(10) : 14 + random.nextInt(242));
            if (other != bytes[start + at] && at != 15) {
                bytes[start + at] = other;
                audit(auditor, Files.write(folder.resolve("copy.jsonl"), bytes));
                expectOne(index + 1, "line");
            }
        }
    }

    @Test
    void anEditIsOneDifferenceWithOrWithoutANewHash() throws IOException {
        for (int index = 0; index < LINES; index++) {
            expectOne(with(index, ChainAuditTest::otherId), index + 1, "was edited");
            assertThat(differences.get(0).id()).hasValue("B-" + index);
            if (index < LINES - 1) {
                expectOne(with(index, line -> rehashed(otherId(line))), index + 1, "given a new hash");
                expectOne(with(index, line -> linked(line, 900, "1".repeat(64))), index + 1, "neither of its");
            }
        }
    }

    @Test
    void removedLinesAreCountedOnce() throws IOException {
        for (int from = 0; from < LINES - 1; from++) {
            for (int to = from + 1; to < LINES; to += 3) {
                List<String> lines = new ArrayList<>(sound);
                lines.subList(from, to).clear();
                String seqs = to == from + 1 ? "seq " + to : "seq " + (from + 1) + " to " + to;
                expectOne(lines, from + 1, "removed before this one: " + seqs);
            }
        }
    }

    @Test
    void movedOrRepeatedLinesAreOneDifference() throws IOException {
        Random random = new Random(2);
        for (int trial = 0; trial < 120; trial++) {
            int size = 1 + random.nextInt(3);
            int from = random.nextInt(LINES - size + 1);
            List<String> lines = new ArrayList<>(sound);
            List<String> block = sound.subList(from, from + size);
            boolean moves = trial % 2 == 0;
            if (moves) {
                lines.subList(from, from + size).clear();
            }
            int to = random.nextInt(lines.size() + 1);
            lines.addAll(to, block);
            // A copy that is put inside its own original reads as two repeats.
            if (!lines.equals(sound) && (moves || to <= from || to >= from + size)) {
                audit(auditor(), lines);
                assertThat(differences).as("%d from %d to %d", size, from, to).hasSize(1);
                assertThat(differences.get(0).problems().get(0))
                        .as("%d from %d to %d", size, from, to)
                        .containsPattern(moves ? "out of order" : "repeated|inserted");
            }
        }
    }

    @Test
    void anInsertedLineIsNamedWhateverItIs() throws IOException {
        for (int index = 0; index <= LINES; index++) {
            expectOne(inserting(index, List.of(first.decide(applicant(0)).toJson())), index + 1, "inserted");
            // Of two last lines that both follow the one before, only a noted hash tells which is the log's own.
            if (index > 0 && index < LINES - 1) {
                String copy = otherId(sound.get(3));
                String forged = linked(copy, index + 1, hashOf(sound.get(index - 1)));
                for (String line : List.of(copy, forged, linked(copy, 900, "1".repeat(64)), "some words")) {
                    expectOne(inserting(index, List.of(line)), index + 1, "inserted");
                }
            }
        }
    }

    @Test
    void noMixOfTamperingsPassesWithTheLastHash() throws IOException {
        Random random = new Random(3);
        List<BiConsumer<List<String>, Integer>> tamperings = List.of(
                (lines, at) -> lines.remove((int) at),
                (lines, at) -> lines.add(random.nextInt(lines.size()), lines.get(at)),
                (lines, at) -> Collections.swap(lines, at, random.nextInt(lines.size())),
                (lines, at) -> Collections.shuffle(lines, random),
                (lines, at) -> lines.set(at, otherId(lines.get(at))),
                (lines, at) -> lines.set(at, rehashed(otherId(lines.get(at)))),
                (lines, at) -> lines.set(at, linked(lines.get(at), 1 + random.nextInt(LINES), LiteralChain.START)),
                (lines, at) -> Collections.copy(lines, rechained(lines)));
        Auditor auditor = auditor().including(List.of(hashOf(sound.get(LINES - 1))));
        for (int trial = 0; trial < 120; trial++) {
            List<String> lines = new ArrayList<>(sound);
            for (int count = 1 + random.nextInt(4); count > 0; count--) {
                tamperings.get(random.nextInt(tamperings.size())).accept(lines, random.nextInt(lines.size()));
            }
            // Lines that were added after the noted one, and chained to it, are beyond any audit.
            boolean genuine =
                    lines.size() >= LINES && lines.subList(0, LINES).equals(sound) && lines.equals(rechained(lines));
            assertThat(audit(auditor, lines).passed()).as("trial %d", trial).isEqualTo(genuine);
        }
    }

    @Test
    void aLineTornAtAnyByteIsTorn() throws IOException {
        byte[] whole = String.join("\n", sound.subList(0, 2)).getBytes(UTF_8);
        int start = sound.get(0).getBytes(UTF_8).length + 1;
        int name = start + sound.get(1).indexOf("Zoë");
        Auditor auditor = Auditor.of(first);
        for (int end = start + 1; end < whole.length; end += end < name + 20 || end > whole.length - 60 ? 1 : 50) {
            Audit audit = audit(auditor, Files.write(folder.resolve("torn.jsonl"), Arrays.copyOf(whole, end)));
            expectOne(2, "the last line is torn");
            assertThat(audit.lastSeq()).hasValue(1);
        }
    }

    @Test
    void aRecomputedChainStillHasToReplay() throws IOException {
        expectOne(
                rechained(with(1, line -> line.replace("\"inquiries\":\"0\"", "\"inquiries\":\"7\""))),
                2,
                "but deciding again gives");
        expectOne(
                rechained(with(1, line -> line.replace("\"decision\":{", "\"decision\":{\"override\":true,"))),
                2,
                "decision.override: is there");
        expectOne(rechained(with(1, line -> line.replaceFirst("\"action\":\"\\w+\",", ""))), 2, "action: is missing");
        expectOne(rechained(with(9, line -> line.replace("\"top_k\":1", "\"top_k\":0"))), 10, "entries");
        expectOne(rechained(with(1, line -> line.replace("\"18000\"", "\"secret\""))), 2, "record.income: cannot be");
        assertThat(differences.toString()).doesNotContain("secret", "Zoë");
    }

    @Test
    void aRecordMayUseTheNamesOfTheLine() throws IOException {
        String own = "\"record\":{\"seq\":1,\"decision\":{\"contributions\":1,\"seq\":2},\"raw_micro\":3,";

        assertThat(audit(auditor(), rechained(with(1, line -> line.replace("\"record\":{", own))))
                        .passed())
                .isTrue();
    }

    @Test
    void onlyANotedHashShowsACutTailOrARewrite() throws IOException {
        Auditor knowing = auditor().including(List.of(hashOf(sound.get(9))));
        for (List<String> lines : List.of(sound.subList(0, 9), rechained(with(2, ChainAuditTest::otherId)))) {
            assertThat(audit(auditor(), lines).passed()).isTrue();
            assertThat(audit(knowing, lines).passed()).isFalse();
            assertThat(differences.get(0).problems().get(0)).contains(hashOf(sound.get(9)));
        }
        assertThat(audit(knowing, sound).passed()).isTrue();
    }

    @Test
    void aChainThatStartsAgainIsOneDifference() throws IOException {
        for (int size : new int[] {1, 5, LINES}) {
            List<String> other = rechained(
                    sound.stream().limit(size).map(ChainAuditTest::otherId).toList());
            expectOne(inserting(LINES, other), LINES + 1, "starts again");
            expectOne(inserting(0, other), size + 1, "starts again");
        }
    }

    @Test
    void aCopyWithOtherLineEndsAndMarksIsClean() throws IOException {
        String copy = "\ufeff" + String.join("\r\n", with(5, line -> "\ufeff" + line));

        assertThat(audit(auditor(), Files.writeString(folder.resolve("copy.jsonl"), copy))
                        .replayed())
                .isEqualTo(LINES);
        assertThat(differences).isEmpty();
    }

    @Test
    void aNewerVersionIsRefused() {
        assertThatThrownBy(() -> audit(auditor(), with(4, line -> line.replace("version\":2", "version\":3"))))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("line 5", "log_version 3", "newer release");
    }

    @Test
    void rotatedFilesMayBePackedOrArchived() throws IOException {
        Path copy = copyOfFiles();
        Path oldest = new LogFiles(copy).rotated().get(0);
        Path packed = Path.of(oldest + ".gz");
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(oldest, gzip);
        }
        Files.delete(oldest);
        assertThat(audit(auditor(), copy).replayed()).isEqualTo(LINES);
        assertThat(differences).isEmpty();

        Audit archive = audit(auditor(), packed);
        assertThat(archive.passed()).isTrue();
        Files.delete(packed);
        audit(auditor(), copy);
        expectOne(1, "If the start of the log was archived");
        assertThat(differences.get(0).file())
                .hasValue(new LogFiles(copy).rotated().get(0).toString());
        audit(auditor().after(hashOf(sound.get(0))), copy);
        expectOne(1, "does not begin right after");

        Audit rest = audit(auditor().after(archive.lastHash().orElseThrow()), copy);
        assertThat(differences).isEmpty();
        assertThat(rest.firstSeq()).hasValue(archive.decisions() + 1);
    }

    @Test
    void aRotatedFileIsHeldToItsName() throws IOException {
        Path oldest = new LogFiles(copyOfFiles()).rotated().get(0);
        List<String> lines = Files.readAllLines(oldest);
        Files.write(oldest, lines.subList(0, lines.size() - 1));

        audit(auditor(), oldest);

        expectOne(lines.size() - 1, "1 line was removed after this one");
    }

    @Test
    void artifactsAreFoundByWhatTheyHold() throws IOException {
        Path models = Files.createDirectories(folder.resolve("models/old")).getParent();
        String wanted = second.artifact().hash();
        first.artifact().save(models.resolve(wanted + ".json"));
        Files.copy(STORED.resolve("applicants.csv"), models.resolve("applicants.csv"));
        Files.writeString(
                models.resolve("edited.json"), second.artifact().toJson().replaceFirst("\\{", "{\"extra\": 1,"));

        audit(Auditor.ofFolder(models), log);
        assertThat(differences).hasSize(1);
        assertThat(differences.get(0).seq()).hasValue(8);
        assertThat(differences.get(0).problems().get(0)).contains("and 4 more", wanted, "edited.json");

        second.artifact().save(models.resolve("old/anything"));
        assertThat(audit(Auditor.ofFolder(models), log).passed()).isTrue();
        assertThat(audit(Auditor.of(first), log).differing()).isOne();
    }

    @Test
    void moreArtifactsThanStayInMemoryAreLoadedAgain() throws IOException {
        Path many = folder.resolve("many.jsonl");
        try (DecisionLog writer = DecisionLog.open(many)) {
            for (int line = 0; line < 140; line++) {
                Artifact artifact = Artifacts.seal(
                        JsonReader.read(RandomArtifact.ordinary(2, 2, line % 70).json()));
                Row.Builder row = Row.builder();
                artifact.inputNames().forEach(name -> row.number(name, 0.5));
                writer.decide(Decider.of(artifact), "A", row.build());
            }
        }

        Audit audit = audit(Auditor.ofKeptArtifacts(), many);

        assertThat(differences).isEmpty();
        assertThat(audit.artifacts().values()).hasSize(70).containsOnly(2L);
    }

    @Test
    void manyBreaksAreAllReportedInBoundedMemory() throws IOException {
        String line =
                "{\"log_version\":2,\"id\":1,\"time\":\"2027-01-01T00:00:00.000Z\",\"artifact_hash\":\"x\",\"seq\":";
        List<String> chain = rechained(Collections.nCopies(24_000, line));
        List<String> halved =
                IntStream.range(0, 12_000).mapToObj(at -> chain.get(2 * at)).toList();

        audit(auditor(), halved);

        assertThat(differences.stream().flatMap(difference -> difference.problems().stream()))
                .filteredOn(problem -> problem.startsWith("1 line was removed before this one"))
                .hasSize(11_999);
    }

    @Test
    void barePayloadsMaySpanASwapWithAFolder() throws IOException {
        Path table = STORED.resolve("applicants.csv");
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < Files.readAllLines(table).size() - 1; row++) {
            lines.add((row < 20 ? first : second).decide(applicant(row)).toJson());
        }
        Files.writeString(folder.resolve("copy.jsonl.202701010000"), "a log of its own");
        Auditor replaying = auditor().replaying(TableSource.of(table));

        assertThat(audit(auditor(), lines).artifacts()).hasSize(2);
        assertThat(differences).isEmpty();
        assertThat(audit(replaying, lines).replayed()).isEqualTo(lines.size());
        assertThat(differences).isEmpty();
        lines.set(30, lines.get(31));
        audit(replaying, lines);
        expectOne(31, "replaying the row");
        assertThatThrownBy(() -> audit(replaying, log)).hasMessageContaining("holds its own record");
    }

    @Test
    void theJsonNamesTheEndOfTheChain() throws IOException {
        StringBuilder json = new StringBuilder();
        Auditor.ofKeptArtifacts().auditToJson(log, json::append);

        assertThat(TestJson.parse(json.toString()).get("last_hash").asText()).isEqualTo(hashOf(sound.get(LINES - 1)));
    }
}
