package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoCommandIT {
    @TempDir
    static Path folder;

    private static Run first;

    @BeforeAll
    static void runTheDemo() {
        first = Run.succeeding("demo", "--out", folder.resolve("demo"));
    }

    @Test
    void writesAReportThatHasEverySection() throws IOException {
        assertThat(first.out()).contains("report.html");
        assertThat(Files.readString(folder.resolve("demo/report.html")))
                .contains("id=\"validation\"", "id=\"monitoring\"", "id=\"fairness\"", "id=\"scorecard\"");
    }

    @Test
    void saysThatItIsSyntheticAndExplainsApplicantsWithNoWarning() {
        assertThat(first.out()).contains("synthetic", "Out of sample", "Applicant L0", "against a typical applicant");
        assertThat(first.err()).doesNotContain("warning");
    }

    @Test
    void endsWithTheNoticeAndTheRecourseOfADeclinedApplicant() {
        String lastStep = first.out()
                .substring(
                        first.out().indexOf("6. A declined applicant"),
                        first.out().indexOf("Try next"));
        String id = lastStep.replaceFirst("(?s).*Applicant (L\\d+) is declined.*", "$1");
        Path policy = folder.resolve("demo/policy.json");
        JsonNode payload = Run.succeeding(
                        "score",
                        policy,
                        "--csv",
                        folder.resolve("demo/applicants.csv"),
                        "--format",
                        "jsonl",
                        "--keep",
                        "loan_id")
                .out()
                .lines()
                .filter(line -> line.contains(id))
                .map(TestJson::parse)
                .findFirst()
                .orElseThrow();
        assertThat(payload.get("action").asText()).isEqualTo("decline");
        assertThat(lastStep)
                .containsSubsequence(payload.get("notice").findValuesAsText("message"))
                .contains("What would have been approved");
        Run.succeeding("validate", policy, "--require-reasons");
    }

    @Test
    void runsAgainWithTheSameResult() {
        assertThat(Run.succeeding("demo", "--out", folder.resolve("demo")).out())
                .isEqualTo(first.out());
    }

    @Test
    void theCommandsThatItSuggestsWork() {
        List<String> commands = first.out()
                .lines()
                .filter(line -> line.startsWith("compileml "))
                .toList();
        assertThat(commands).isNotEmpty();
        commands.forEach(command -> Run.succeeding(
                (Object[]) command.substring("compileml ".length()).split(" ")));
    }

    @Test
    void itsArtifactPassesTheOracle() throws Exception {
        Oracle.assertAgrees(folder.resolve("demo/decision.json"), folder.resolve("demo/applicants.csv"), folder);
    }

    @Test
    void neverReplacesSomeoneElsesFile() throws IOException {
        Path mine = Files.writeString(folder.resolve("loans.csv"), "mine");
        assertThat(Run.failing(1, "demo", "--out", folder)).contains("loans.csv", "--out");
        assertThat(mine).hasContent("mine");
    }
}
