package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    void tellsTheMainJobInOrderWithNoWarning() {
        assertThat(first.out())
                .containsSubsequence(
                        "1. Data",
                        "synthetic",
                        "2. A scorecard",
                        "3. An edit",
                        "> 650 and ≤ 700",
                        "4. A cutoff",
                        "5. A notice",
                        "6. A deployment");
        assertThat(first.err()).doesNotContain("warning");
    }

    @Test
    void theReadmeQuotesItTruly() throws IOException {
        List<String> quoted = Pattern.compile("(?s)```text\n(.*?)```")
                .matcher(Files.readString(Repository.root().resolve("README.md")))
                .results()
                .flatMap(block -> block.group(1).lines())
                .map(String::strip)
                .toList();
        assertThat(quoted).isNotEmpty();
        assertThat(first.out().lines().map(String::strip)).containsSubsequence(quoted);
    }

    @Test
    void showsTheNoticeAndTheRecourseOfADeclinedApplicant() {
        String step = first.out()
                .substring(first.out().indexOf("5. A notice"), first.out().indexOf("6. A deployment"));
        String id = step.replaceFirst("(?s).*Applicant (L\\d+) has.*", "$1");
        Path policy = folder.resolve("demo/policy.json");
        JsonNode payload = Run.succeeding(
                        "score",
                        policy,
                        "--data",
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
        assertThat(step)
                .containsSubsequence(payload.get("notice").findValuesAsText("message"))
                .contains("has " + payload.get("points") + " points", "What would have been approved");
        Run.succeeding("validate", policy, "--require-reasons");
    }

    @Test
    void runsAgainWithTheSameResult() {
        assertThat(Run.succeeding("demo", "--out", folder.resolve("demo")).out())
                .isEqualTo(first.out());
    }

    @Test
    void theCommandsThatItShowsWriteTheSameFiles(@TempDir Path byHand) throws IOException {
        for (String given : List.of("loans.csv", "holdout.csv", "applicants.csv", "reasons.json", "recipe.yaml")) {
            Files.copy(folder.resolve("demo").resolve(given), byHand.resolve(given));
        }
        Pattern.compile("\\$ compileml ([^#\n]*)")
                .matcher(first.out().replace("\\\n", ""))
                .results()
                .map(command -> command.group(1).strip())
                .filter(command -> !command.startsWith("serve"))
                .forEach(command -> Run.succeeding(Stream.of(command.split(" +", -1))
                        .map(word -> word.contains(".") ? byHand.resolve(word) : word)
                        .toArray()));
        for (String made : List.of("draft.json", "decision.json", "policy.json", "decide.sql")) {
            assertThat(byHand.resolve(made))
                    .hasSameBinaryContentAs(folder.resolve("demo").resolve(made));
        }
        List<String> printed = Files.readAllLines(byHand.resolve("draft.yaml"));
        assertThat(Files.readAllLines(byHand.resolve("recipe.yaml")))
                .filteredOn(line -> !printed.contains(line))
                .containsExactly("    cuts: [600, 650, 700, 750]");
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
