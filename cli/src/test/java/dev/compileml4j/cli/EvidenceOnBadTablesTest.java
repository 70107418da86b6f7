package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The governance commands on a broken feed, and on bad rows. */
class EvidenceOnBadTablesTest {
    private static final String VALIDATE = "validate decision.json --csv TABLE --y-col bad";
    private static final String MONITOR = "monitor decision.json --reference book.csv --current TABLE --y-col bad";
    private static final String FAIRNESS = "fairness decision.json --csv TABLE --group-col sex --cutoff 500";
    private static final String AUDIT = "audit decision.json --decisions TABLE.jsonl --csv TABLE";
    private static final String REPORT = "report decision.json --csv TABLE --y-col bad --out -";
    private static final String WATERFALL = "waterfall decision.json --csv TABLE --row 3";

    @TempDir
    static Path folder;

    /** Changes the utilization in the first rows, and logs the decisions that can be made. */
    private static void alter(String name, int rows, UnaryOperator<String> change) throws IOException {
        List<String> lines = new ArrayList<>(Workspace.book().lines().toList());
        IntStream.rangeClosed(1, rows).forEach(line -> {
            String[] cells = lines.get(line).split(",", -1);
            cells[1] = change.apply(cells[1]);
            lines.set(line, String.join(",", cells));
        });
        Files.write(folder.resolve(name), lines);
        run(
                "score decision.json --csv TABLE --out TABLE.jsonl --accept-shift utilization --rejects unscored.csv",
                name);
    }

    @BeforeAll
    static void writeTables() throws IOException {
        Workspace.create(folder);
        alter("percent.csv", 80, fraction -> fraction.substring(2));
        alter("empty.csv", 80, fraction -> "");
        alter("two-bad.csv", 2, fraction -> "high");
        alter("all-bad.csv", 80, fraction -> "high");
        Files.copy(folder.resolve("log.jsonl"), folder.resolve("all-bad.csv.jsonl"));
    }

    private static Run run(String command, String table) {
        return new Workspace(folder).run(command.replace("TABLE", table));
    }

    @ParameterizedTest
    @ValueSource(strings = {VALIDATE, MONITOR, FAIRNESS, AUDIT})
    void aBrokenFeedIsDescribed(String command) {
        Run percent = run(command, "percent.csv");
        String firstCell =
                Workspace.book().lines().toList().get(1).split(",", -1)[1].substring(2);

        JsonNode broken = TestJson.parse(percent.out()).get("broken_feed");
        assertThat(broken).hasSize(1);
        assertThat(broken.get(0).get("column").asText()).isEqualTo("utilization");
        assertThat(broken.get(0).get("symptom").asText()).isEqualTo("out_of_range");
        assertThat(broken.get(0).get("count").asInt()).isEqualTo(80);
        assertThat(broken.at("/0/examples/0").asText()).isEqualTo(firstCell);
        assertThat(percent.err()).contains("80 of 80 rows");
        assertThat(percent.err().lines()).last().asString().contains("BROKEN FEED", "percent.csv", "utilization");
        if (!command.equals(VALIDATE)) {
            assertThat(percent.exitCode()).isZero();
        }
        assertThat(TestJson.parse(run(command, "empty.csv").out())
                        .at("/broken_feed/0/symptom")
                        .asText())
                .isEqualTo("missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"percent.csv", "empty.csv"})
    void theReportOpensWithABrokenFeed(String table) {
        Run report = run(REPORT, table);

        assertThat(report.exitCode()).as(report.err()).isZero();
        assertThat(report.out())
                .containsSubsequence("<h3>The feed looks broken", "utilization", "80 of 80", "class=\"tiles\"")
                .doesNotContain("NaN");
        assertThat(report.err()).contains("BROKEN FEED");
    }

    @Test
    void aWaterfallIsRefusedAsItsDecisionWouldBe() {
        Run refused = run(WATERFALL, "percent.csv");

        assertThat(refused.exitCode()).isOne();
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("--accept-shift utilization");
        assertThat(run(WATERFALL + " --accept-shift utilization", "percent.csv").out())
                .contains("<svg");
    }

    @ParameterizedTest
    @ValueSource(strings = {VALIDATE, MONITOR, FAIRNESS, AUDIT, REPORT, WATERFALL})
    void badRowsAreSetAsideButNotAllOfThem(String command) throws IOException {
        Run some = run(command + " --rejects rejects.csv", "two-bad.csv");
        assertThat(some.out()).as(some.err()).isNotEmpty();
        assertThat(some.err()).containsOnlyOnce("rejected 2 of 80 rows");
        assertThat(Files.readAllLines(folder.resolve("rejects.csv"))).hasSize(3);

        Run all = run(command + " --rejects rejects.csv", "all-bad.csv");
        assertThat(all.exitCode()).isOne();
        assertThat(all.out()).isEmpty();
        assertThat(all.err()).contains("all 80 rows were rejected");
    }

    /** In encoding 1 an unseen label counts as missing, so the features do not show it. */
    @Test
    void anOldArtifactsUnseenLabelsAreAuditedToo() throws IOException {
        Path artifact = Repository.fixture("faults/records/lender.json");
        List<String> ok = Files.readAllLines(Repository.fixture("faults/records/label-spellings/ok.csv"));
        Path table = Files.write(
                folder.resolve("old.csv"),
                List.of(ok.get(0), ok.get(1), ok.get(1).replace("own", "boat")));
        Path features = Files.writeString(
                folder.resolve("old-features.csv"),
                Run.succeeding("encode", artifact, "--csv", table).out());
        String lines = Run.succeeding("score", artifact, "--csv", table, "--format", "jsonl")
                .out();
        Path log = Files.writeString(folder.resolve("old.jsonl"), lines);

        Run.succeeding("audit", artifact, "--decisions", log, "--csv", table);
        Run.succeeding("audit", artifact, "--decisions", log, "--csv", features, "--encoded");

        Files.writeString(log, lines.replace("[\"home\"]", "[]"));
        Run tampered = Run.of("audit", artifact, "--decisions", log, "--csv", table);
        assertThat(tampered.exitCode()).isOne();
        assertThat(tampered.out()).contains("unseen_categories: has 0 entries");
    }
}
