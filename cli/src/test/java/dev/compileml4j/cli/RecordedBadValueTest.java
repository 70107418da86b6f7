package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Here 0 is bad, so a command that fell back on the usual reading would swap the outcomes without a word. */
class RecordedBadValueTest {
    private static final int ROWS = 400;
    private static final int BADS = 100;

    @TempDir
    static Path folder;

    private static Path rows;
    private static Path artifact;

    @BeforeAll
    static void compile() throws IOException {
        List<String> lines = new ArrayList<>(List.of("x,group,repaid,late"));
        for (int row = 0; row < ROWS; row++) {
            boolean bad = row >= ROWS / 2 ? row % 5 < 2 : row % 10 == 0;
            lines.add(row / 40 + "," + row % 3 + (bad ? ",0,A" : ",1,B"));
        }
        rows = Files.write(folder.resolve("rows.csv"), lines);
        artifact = folder.resolve("decision.json");
        Run.succeeding(
                "compile",
                "--csv",
                rows,
                "--y-col",
                "repaid",
                "--bad-value",
                0,
                "--ignore",
                "group,late",
                "--out",
                artifact);
    }

    private static JsonNode json(Object... arguments) {
        return TestJson.parse(Run.of(arguments).out());
    }

    @Test
    void everyCommandReadsTheOutcomeAsItWasCompiled() {
        assertThat(json("validate", artifact, "--csv", rows, "--y-col", "REPAID")
                        .at("/calibration/bads")
                        .asInt())
                .isEqualTo(BADS);
        assertThat(json("monitor", artifact, "--reference", rows, "--current", rows, "--y-col", "repaid")
                        .at("/current/calibration/bads")
                        .asInt())
                .isEqualTo(BADS);
        assertThat(json(
                                "fairness",
                                artifact,
                                "--csv",
                                rows,
                                "--group-col",
                                "group",
                                "--cutoff",
                                500,
                                "--y-col",
                                "repaid")
                        .findValues("bads_approved")
                        .stream()
                        .mapToInt(bads -> bads.get("total").asInt())
                        .sum())
                .isEqualTo(BADS);
        assertThat(Run.succeeding("report", artifact, "--csv", rows, "--y-col", "repaid", "--out", "-")
                        .out())
                .contains(BADS + " of " + ROWS)
                .containsPattern("Gini 0\\.\\d+, KS");
    }

    @Test
    void aStatedValueWins() {
        assertThat(json("validate", artifact, "--csv", rows, "--y-col", "repaid", "--bad-value", 1)
                        .at("/calibration/bads")
                        .asInt())
                .isEqualTo(ROWS - BADS);
    }

    @Test
    void aRecalibrationAddsItsOwnColumn() {
        Path renewed = folder.resolve("renewed.json");
        assertThat(Run.failing(1, "validate", artifact, "--csv", rows, "--y-col", "late"))
                .contains("--bad-value");
        Run.succeeding("recalibrate", artifact, "--csv", rows, "--y-col", "late", "--bad-value", "A", "--out", renewed);
        for (String column : List.of("late", "repaid")) {
            assertThat(json("validate", renewed, "--csv", rows, "--y-col", column)
                            .at("/calibration/bads")
                            .asInt())
                    .isEqualTo(BADS);
        }
    }
}
