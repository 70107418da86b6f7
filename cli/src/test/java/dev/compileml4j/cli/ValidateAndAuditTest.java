package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateAndAuditTest {
    private static final ConformanceCase TYPICAL = new ConformanceCase("typical");

    @TempDir
    Path folder;

    @Test
    void validatePrintsEveryCheckAndGatesOnFailuresOnly() {
        JsonNode result =
                TestJson.parse(Run.succeeding("validate", TYPICAL.artifact()).out());
        assertThat(result.get("checks")).hasSize(11);
        assertThat(result.at("/checks/1/status").asText()).isEqualTo("skipped");

        Run strict = Run.of("validate", TYPICAL.artifact(), "--require-reasons");
        assertThat(strict.exitCode()).isEqualTo(1);
        assertThat(strict.err()).contains("check 8 failed");
        assertThat(TestJson.parse(strict.out()).get("passed").asBoolean()).isFalse();
    }

    @Test
    void aRunWithoutATableIsNoApprovalAndFailsOnlyIfStrict() {
        Run run = Run.succeeding("validate", TYPICAL.artifact());
        assertThat(TestJson.parse(run.out()).get("verdict").asText()).isEqualTo("incomplete");
        assertThat(TestJson.parse(run.out()).get("passed").asBoolean()).isFalse();
        assertThat(run.err()).contains("not an approval");
        assertThat(Run.succeeding("validate", TYPICAL.artifact(), "--format", "text")
                        .out())
                .startsWith("Incomplete");

        Run strict = Run.of("validate", TYPICAL.artifact(), "--strict");
        assertThat(strict.exitCode()).isEqualTo(1);
        assertThat(strict.err()).contains("check 8 is advisory");
    }

    @Test
    void anOptionThatWouldBeIgnoredIsWrongUsage() {
        assertThat(Run.failing(2, "validate", TYPICAL.artifact(), "--y-col", "bad"))
                .contains("need --data");
        assertThat(Run.failing(2, "validate", TYPICAL.artifact(), "--max-churn", 15))
                .contains("from 0 to 1");
        assertThat(Run.failing(2, "validate", TYPICAL.artifact(), "--champion-col", "old"))
                .contains("--champion-col needs --y-col");
    }

    @Test
    void auditAcceptsWhatScoreWroteAroundARejectedRow() throws IOException {
        List<String> rows = new ArrayList<>(Files.readAllLines(TYPICAL.rowsCsv()));
        rows.set(3, rows.get(3) + "oops");
        Path table = Files.write(folder.resolve("rows.csv"), rows);
        Path log = folder.resolve("log.jsonl");
        Run.succeeding(
                "score",
                TYPICAL.artifact(),
                "--csv",
                table,
                "--top-k",
                1,
                "--rejects",
                folder.resolve("bad.csv"),
                "--out",
                log);

        JsonNode sound = TestJson.parse(
                Run.succeeding("audit", TYPICAL.artifact(), "--decisions", log, "--csv", table, "--top-k", 1)
                        .out());
        assertThat(sound.get("replayed").asInt()).isEqualTo(rows.size() - 2);
        assertThat(sound.get("warnings").toString()).contains("1 of the table's rows", "line 4", "oops");

        Run mended = Run.of("audit", TYPICAL.artifact(), "--decisions", log, "--csv", TYPICAL.rowsCsv(), "--top-k", 1);
        assertThat(mended.exitCode()).isEqualTo(1);
        assertThat(TestJson.parse(mended.out()).at("/differences/0/row").asInt())
                .isEqualTo(2);
    }

    @Test
    void auditRefusesWhatIsNoLog() throws IOException {
        Path csv = folder.resolve("decisions.csv");
        Run.succeeding("score", TYPICAL.artifact(), "--csv", TYPICAL.rowsCsv(), "--out", csv);

        assertThat(Run.failing(1, "audit", TYPICAL.artifact(), "--decisions", csv))
                .contains("--format jsonl");
        assertThat(Run.failing(1, "audit", TYPICAL.artifact(), "--decisions", folder.resolve("absent")))
                .contains("no such file");
    }
}
