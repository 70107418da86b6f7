package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.log.LogEntry;
import dev.compileml4j.runtime.log.LogWriter;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A chained log, from {@code score} through {@code audit} and {@code monitor}. */
class DecisionLogCommandsTest {
    private static final Path STORED = Repository.fixture("compatibility/policy");
    private static final Path ARTIFACT = STORED.resolve("decision.json");
    private static final Path OTHER = STORED.resolve("best.json");
    private static final Path TABLE = STORED.resolve("applicants.csv");
    private static final String RECORD = "{\"savings\": 6500.50, \"inquiries\": \"5\", \"late_30\": 0, \"late_90\": 1,"
            + " \"never_late_pct\": -9, \"file_months\": 56, \"income\": null, \"housing\": \"OWN\", \"age\": 27,"
            + " \"channel\": \"web\"}";

    @TempDir
    Path folder;

    private Path log() {
        return folder.resolve("log.jsonl");
    }

    private static Object[] with(List<Object> first, Object... more) {
        return Stream.concat(first.stream(), Stream.of(more)).toArray();
    }

    private Run score(Path artifact, Object... flags) {
        return Run.succeeding(with(List.of("score", artifact, "--log", log()), flags));
    }

    private JsonNode audit(Object... flags) {
        return TestJson.parse(Run.succeeding(with(List.of("audit", "--decisions", log()), flags))
                .out());
    }

    private List<JsonNode> lines() throws IOException {
        return Files.readAllLines(log()).stream().map(TestJson::parse).toList();
    }

    private Path encoded() {
        Path features = folder.resolve("features.csv");
        Run.succeeding("encode", ARTIFACT, "--csv", TABLE, "--keep", "loan_id", "--out", features);
        return features;
    }

    @ParameterizedTest
    @ValueSource(strings = {".000000000001", ".lock", ".torn-3", ".artifacts/kept.json"})
    void aResultMayNotTakeTheNameOfAPartOfTheLog(String suffix) {
        assertThat(Run.failing(2, "score", ARTIFACT, "--features", "1", "--log", log(), "--out", log() + suffix))
                .contains("is a part of the log");
    }

    @Test
    void everyWayOfScoringIsLoggedAsItWasDeliveredAndReplays() throws IOException {
        Path features = encoded();
        List<Run> runs = List.of(
                score(ARTIFACT, "--csv", TABLE, "--format", "jsonl", "--id-col", "loan_id"),
                score(OTHER, "--csv", TABLE, "--format", "jsonl", "--contributions", "--top-k", 1),
                score(ARTIFACT, "--csv", TABLE, "--format", "jsonl", "--no-explain", "--threads", 1),
                score(ARTIFACT, "--csv", features, "--encoded", "--format", "jsonl"),
                score(ARTIFACT, "--record", RECORD, "--format", "jsonl", "--id", "A-1017"),
                score(ARTIFACT, "--features", "6500,5,0,1,88,56,,own,27", "--format", "jsonl"));

        List<JsonNode> lines = lines();
        assertThat(lines)
                .extracting(line -> line.get("decision"))
                .isEqualTo(runs.stream()
                        .flatMap(run -> run.out().lines())
                        .map(TestJson::parse)
                        .toList());
        assertThat(Stream.of(1, 44, 172).map(at -> lines.get(at).get("id").toString()))
                .containsExactly("\"L1\"", "1", "\"A-1017\"");
        assertThat(Files.readString(log())).contains("\"savings\":6500.50,", "\"channel\":\"web\"");
        JsonNode audit = audit("--includes", lines.get(50).get("hash").asText());
        assertThat(audit.get("replayed").asInt()).isEqualTo(174);
        assertThat(runs.get(5).err()).contains(audit.get("last_hash").asText());
    }

    @Test
    void aRefusedRunLeavesTheLogAsItWas() throws IOException {
        score(ARTIFACT, "--record", RECORD);
        String before = Files.readString(log());
        List<String> table = Files.readAllLines(TABLE);
        Path bad = Files.writeString(folder.resolve("bad.csv"), Files.readString(TABLE) + "L,x,0,0,0,0,0,0,own,30\n");
        Path broken = Files.writeString(
                folder.resolve("broken.csv"), table.get(0) + "\n" + "L,1,0,0,0,0,0,1,own,\n".repeat(400));

        for (Path refused : List.of(bad, broken)) {
            Run run = Run.of("score", OTHER, "--csv", refused, "--log", log());
            assertThat(run.exitCode()).as(run.err()).isOne();
            assertThat(run.out()).isEmpty();
        }

        assertThat(log()).hasContent(before);
        assertThat(folder.resolve("log.jsonl.artifacts").toFile().list()).hasSize(1);
    }

    @Test
    void theLogIsNoOtherFileOfTheRun() throws IOException {
        Path table = Files.copy(TABLE, folder.resolve("book.csv"));
        List<Object> score = List.of("score", ARTIFACT, "--csv", table, "--log");

        assertThat(Run.failing(2, with(score, table))).contains("which this command reads");
        assertThat(Run.failing(1, with(score, log(), "--out", log()))).contains("same file");
        assertThat(Run.failing(1, with(score, log(), "--rejects", log()))).contains("same file");
        assertThat(Run.failing(2, with(score, "-"))).contains("plain file");
        assertThat(Run.failing(1, with(score, folder.resolve("no/log")))).contains("no such folder");
        assertThat(Run.failing(1, with(score, log(), "--id-col", "loan"))).contains("--id-col");
        assertThat(folder.toFile().list()).containsExactly("book.csv");
    }

    @Test
    void anAuditReplacesNoEvidenceAndSaysWhatItLacks() throws IOException {
        score(ARTIFACT, "--record", RECORD);
        Path rotated = Files.move(log(), folder.resolve("log.jsonl.000000000001"));
        score(ARTIFACT, "--record", RECORD);
        Path kept =
                folder.resolve("log.jsonl.artifacts/" + Artifact.load(ARTIFACT).hash() + ".json");

        for (Path evidence : List.of(rotated, kept)) {
            assertThat(Run.failing(1, "audit", "--decisions", log(), "--out", evidence))
                    .contains("same file");
        }
        assertThat(audit().get("last_seq").asInt()).isEqualTo(2);
        assertThat(Run.failing(2, "audit", "--decisions", log(), "--after", "abc"))
                .contains("64 hex digits");
        assertThat(Run.failing(1, "audit", "--decisions", STORED.resolve("decisions.jsonl")))
                .contains("Name the artifact");
    }

    private static ObjectNode monitor(Path artifact, Object... flags) {
        ObjectNode drift = (ObjectNode) TestJson.parse(
                Run.succeeding(with(List.of("monitor", artifact), flags)).out());
        drift.findParents("source").forEach(side -> ((ObjectNode) side).remove("source"));
        return drift;
    }

    @Test
    void aLogGivesEveryFigureOfItsTableWhateverElseItHolds() throws IOException {
        score(OTHER, "--record", RECORD);
        score(ARTIFACT, "--csv", TABLE, "--no-explain");
        score(OTHER, "--record", RECORD);
        Files.writeString(log(), "{\"log_version\":2,\"id", StandardOpenOption.APPEND);

        for (List<Object> flags : List.<List<Object>>of(List.of(), List.of("--reference", TABLE))) {
            ObjectNode ofLog = monitor(ARTIFACT, with(flags, "--decisions", log(), "--segment-col", "housing"));
            ObjectNode ofTable = monitor(ARTIFACT, with(flags, "--current", TABLE, "--segment-col", "housing"));

            assertThat(ofLog.remove("warnings").toString())
                    .contains("2 lines were left out", Artifact.load(OTHER).hash(), "unfinished");
            assertThat(ofLog.get("inputs")).isNotEmpty();
            assertThat(ofLog).isEqualTo(ofTable.without("warnings"));
        }
    }

    @Test
    void aLogOfFeaturesGivesTheFiguresOfItsTable() {
        Path features = encoded();
        score(ARTIFACT, "--csv", features, "--encoded", "--keep", "loan_id");

        JsonNode ofLog = monitor(ARTIFACT, "--decisions", log(), "--segment-col", "loan_id")
                .without("warnings");

        assertThat(ofLog)
                .isEqualTo(monitor(ARTIFACT, "--current", features, "--encoded", "--segment-col", "loan_id")
                        .without("warnings"));
    }

    @Test
    void shadowLinesAreMonitoredApartAndTimeGivesThePeriods() throws IOException {
        Row row = Row.fromJson(RECORD);
        try (LogWriter writer = LogWriter.open(log(), 2000, warning -> {})) {
            for (String day : List.of("2027-01-31T23:59:59Z", "2027-02-01T00:00:00Z", "2027-02-02T00:00:00Z")) {
                for (Path file : List.of(ARTIFACT, OTHER)) {
                    Decider decider = Decider.load(file);
                    Json.Obj notes = file.equals(OTHER) ? Json.object().with("shadow", true) : Json.object();
                    String hash = decider.artifact().hash();
                    writer.keep(hash, decider.artifact()::toJson);
                    String decision = decider.decide(row).toJson();
                    writer.appendAndWait(List.of(new LogEntry(
                                    Json.of(day), Instant.parse(day), hash, notes, "record", row.toJson(), decision)
                            .prepare()));
                }
            }
        }

        JsonNode served = monitor(ARTIFACT, "--decisions", log(), "--period-col", "time", "--segment-col", "channel");

        assertThat(served.get("periods"))
                .extracting(period -> period.get("period").asText() + " " + period.get("rows"))
                .containsExactly("2027-01 1", "2027-02 2");
        assertThat(served.get("warnings").toString()).doesNotContain("left out");
        assertThat(Run.failing(1, "monitor", OTHER, "--decisions", log())).contains("no served decision", "--shadow");
        assertThat(monitor(OTHER, "--decisions", log(), "--shadow")
                        .at("/current/rows")
                        .asInt())
                .isEqualTo(3);
        assertThat(audit().get("shadow").asInt()).isEqualTo(3);
    }

    @Test
    void anEditedLineIsNotMonitored() throws IOException {
        score(ARTIFACT, "--csv", TABLE);
        Files.writeString(log(), Files.readString(log()).replaceFirst("18000", "98000"));

        assertThat(Run.failing(1, "monitor", ARTIFACT, "--decisions", log())).contains("line 2", "edited", "Audit");
    }
}
