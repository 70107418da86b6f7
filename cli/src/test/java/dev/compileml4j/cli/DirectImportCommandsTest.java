package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the other commands make of an imported model that has routes for gaps, or a scale of its own. */
class DirectImportCommandsTest {
    private static final Path GAPS = Repository.fixture("faults/models/lgb_d2_gaps_sets");
    private static final Path SCALED = Repository.fixture("faults/models/regressor_scale");

    @TempDir
    Path folder;

    @Test
    void aGapHasItsLineAndItsSentence() {
        Path rows = GAPS.resolve("rows.csv");
        Path model = GAPS.resolve("model.txt");
        Path direct = folder.resolve("direct.json");
        Path decided = folder.resolve("decided.json");
        Run.succeeding("compile", "--csv", rows, "--model", model, "--out", direct);
        Run.succeeding("policy", direct, "--csv", rows, "--approval-rate", "0.3", "--out", decided);

        assertThat(Run.succeeding("scorecard", direct).out())
                .containsIgnoringCase("| missing |")
                .contains("family");
        assertThat(Run.succeeding("score", decided, "--csv", rows, "--format", "jsonl")
                        .out()
                        .lines())
                .filteredOn(line -> line.contains("No value was given for ratio."))
                .isNotEmpty()
                .allMatch(line -> line.matches(".*\"missing_inputs\":\\[[^]]*\"ratio\".*"));
        assertThat(Run.succeeding("recourse", decided, "--csv", rows, "--change", "ratio,home")
                        .out())
                .contains("\"changes\":{\"");
        assertThat(fidelity(direct, rows, model)).contains("passed Fidelity to the source model. Every row is within");
    }

    @Test
    void aSpellingThatOnlyTheArtifactKnowsIsNamedAsTheCause() throws IOException {
        Path rows = GAPS.resolve("rows.csv");
        Path model = GAPS.resolve("model.txt");
        Path direct = folder.resolve("direct.json");
        Run.succeeding("compile", "--csv", rows, "--model", model, "--out", direct);
        Path shouted = Files.writeString(
                folder.resolve("shouted.csv"),
                Files.readString(rows).replace(",own", ",OWN").replace(",rent", ",RENT"));

        assertThat(fidelity(direct, shouted, model))
                .contains("spelt otherwise than the source knows it")
                .doesNotContain("Nothing explains");
    }

    @ParameterizedTest
    @CsvSource({"direct, Every row is within", "distill, Rank agreement with the source is 0.9"})
    void validationFollowsARegressorsScale(String mode, String finding) {
        Path rows = SCALED.resolve("rows.csv");
        Path model = SCALED.resolve("model.json");
        Path artifact = folder.resolve("scaled.json");
        assertThat(Run.failing(1, "compile", "--csv", rows, "--model", model, "--mode", mode, "--out", artifact))
                .contains("--y-col", "--base-points");
        Run.succeeding(
                "compile",
                "--csv",
                rows,
                "--model",
                model,
                "--mode",
                mode,
                "--model-higher",
                "safer",
                "--pdo",
                "100",
                "--out",
                artifact);

        assertThat(fidelity(artifact, rows, model)).contains("passed Fidelity to the source model. " + finding);
    }

    @Test
    void thePrintedRecipeSetsNoGroupThatTheTableCannotFill() {
        Path rows = GAPS.resolve("rows.csv");
        Path direct = folder.resolve("direct.json");
        Run.succeeding("compile", "--csv", rows, "--model", GAPS.resolve("model.txt"), "--out", direct);

        assertThat(Run.succeeding("recipe", direct).out()).contains("cuts:").doesNotContain("groups:");
    }

    private static String fidelity(Path artifact, Path rows, Path model) {
        return Run.of("validate", artifact, "--csv", rows, "--model", model, "--format", "text")
                .out()
                .replaceAll("\\s+", " ");
    }
}
