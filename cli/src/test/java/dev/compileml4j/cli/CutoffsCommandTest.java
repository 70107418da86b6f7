package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From {@code cutoffs} through {@code policy} to the evidence. The figures themselves are tested in governance. */
class CutoffsCommandTest {
    @TempDir
    static Path folder;

    private static Workspace space;

    @BeforeAll
    static void compile() throws IOException {
        space = Workspace.create(folder);
    }

    private static String out(String command) {
        return Run.succeeding(space.arguments(command)).out();
    }

    @Test
    void aCutoffInPointsApprovesTheRowsThatItPromised() {
        out(
                "compile --csv book.csv --y-col bad --ignore id,sex,weight,teacher --base-points 600 --base-odds 50 --pdo 20"
                        + " --trees 8 --depth 1 --out points.json");
        JsonNode scores =
                TestJson.parse(out("cutoffs points.json --csv book.csv")).get("scores");
        JsonNode chosen = scores.get(scores.size() / 2);

        out("policy points.json --csv book.csv --cutoff-points " + chosen.get("cutoff_points") + " --out sealed.json");

        long approved = out("score sealed.json --csv book.csv --format jsonl")
                .lines()
                .filter(line -> TestJson.parse(line).get("action").asText().equals("approve"))
                .count();
        assertThat(approved).isPositive().isEqualTo(chosen.get("approved_rows").asLong());
        assertThat(TestJson.parse(out("monitor sealed.json --reference book.csv --current book.csv"))
                        .at("/current/approved/count")
                        .asLong())
                .isEqualTo(approved);
        assertThat(TestJson.parse(out("fairness sealed.json --csv book.csv --group-col sex"))
                        .get("cutoff"))
                .isEqualTo(chosen.get("cutoff"));
        assertThat(out("report sealed.json --csv book.csv --group-col sex --out -"))
                .contains("id=\"notices\"", "id=\"fairness\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"average", "cutoff", "best"})
    void theLogOfARealPolicyPassesItsAudit(String reference) {
        out("policy decision.json --csv book.csv --approval-rate 40% --reference " + reference + " --out policy.json");
        out("score policy.json --csv book.csv --out notices.jsonl");

        assertThat(folder.resolve("notices.jsonl")).content().contains("\"notice\"");
        out("audit policy.json --decisions notices.jsonl");
        out("audit policy.json --decisions notices.jsonl --csv book.csv");
    }

    @Test
    void writesEachFormatAndSaysHowLossIsReckoned() {
        String command = "cutoffs decision.json --csv book.csv --y-col bad --weight-col weight --exposure-col income";

        assertThat(out(command + " --format text")).startsWith("Cutoff").contains("lose all of its exposure");
        Run csv = space.run(command + " --format csv --lgd 45%");
        assertThat(csv.out()).startsWith("cutoff,approved_rows,approval_rate,bad_rate,");
        assertThat(csv.err()).contains("weighted by \"weight\"", "loss given default of 0.45");
        assertThat(out("report decision.json --csv book.csv --cutoff 400 --exposure-col income --out -"))
                .contains("Loss on the approved", "Cutoff 400");
    }

    @Test
    void mistakesNameTheirRemedy() {
        assertThat(Run.failing(2, space.arguments("fairness decision.json --csv book.csv --group-col sex")))
                .contains("--cutoff N", "compileml policy");
        assertThat(Run.failing(2, space.arguments("cutoffs decision.json --csv book.csv --lgd 1")))
                .contains("--lgd needs --exposure-col");
        assertThat(Run.failing(
                        1, space.arguments("cutoffs decision.json --csv book.csv --exposure-col balance_change")))
                .contains("line 2", "balance_change", "is not an exposure", "--exposure-col");
    }
}
