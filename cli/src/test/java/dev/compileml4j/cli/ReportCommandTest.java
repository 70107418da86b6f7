package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code report} and {@code waterfall}. What they draw is tested in the governance module. */
class ReportCommandTest {
    private final ConformanceCase typical = new ConformanceCase("typical");
    private final Path artifact = typical.artifact();
    private final Path rows = typical.rowsCsv();

    @TempDir
    Path folder;

    @Test
    void writesTheSectionsThatItHasInputsFor() {
        Path out = folder.resolve("report.html");

        Run.succeeding("report", artifact, "--csv", rows, "--out", out);
        assertThat(out)
                .content(StandardCharsets.UTF_8)
                .contains("id=\"scorecard\"")
                .doesNotContain("id=\"monitoring\"");

        Run.succeeding("report", artifact, "--csv", rows, "--current", rows, "--out", out);
        assertThat(out)
                .content(StandardCharsets.UTF_8)
                .contains("id=\"monitoring\"")
                .doesNotContain("id=\"fairness\"");
    }

    @Test
    void aTableOnStandardInputGivesTheFilesReport() throws IOException {
        String fromFile = Run.succeeding("report", artifact, "--csv", rows, "--current", rows, "--out", "-")
                .out();
        InputStream original = System.in;
        try (InputStream piped = Files.newInputStream(rows)) {
            System.setIn(piped);
            String fromPipe = Run.succeeding("report", artifact, "--csv", "-", "--current", rows, "--out", "-")
                    .out();
            assertThat(fromPipe).contains("Evidence from standard input");
            assertThat(fromPipe.replace("standard input", rows.getFileName().toString()))
                    .isEqualTo(fromFile);
        } finally {
            System.setIn(original);
        }
    }

    @Test
    void showsFidelityToTheSourceModelAndCatchesAnother() {
        Path source = Repository.fixture("models/lgb_reg_d2/model.txt");
        Path other = Repository.fixture("models/lgb_binary_deep/model.txt");
        Path table = source.resolveSibling("rows.csv");
        Path compiled = folder.resolve("decision.json");
        Run.succeeding("compile", "--csv", table, "--model", source, "--mode", "direct", "--out", compiled);

        assertThat(Run.succeeding("report", compiled, "--csv", table, "--model", source, "--out", "-")
                        .out())
                .containsPattern("Every row is within|The trees match the source");
        Run mismatch = Run.succeeding("report", compiled, "--csv", table, "--model", other, "--out", "-");
        assertThat(mismatch.out()).contains("Is this the model that was compiled?");
        assertThat(mismatch.err()).contains("validation checks failed");
        assertThat(Run.failing(1, "report", compiled, "--csv", table, "--model", table, "--out", "-"))
                .contains("rows.csv");
    }

    @Test
    void aFailureLeavesTheOldReport() throws IOException {
        Path out = Files.writeString(folder.resolve("report.html"), "old");

        assertThat(Run.failing(1, "report", artifact, "--csv", rows, "--y-col", "absent", "--out", out))
                .contains("absent", "--y-col");
        assertThat(out).hasContent("old");
    }

    @Test
    void neverReplacesAnInput() throws IOException {
        Path later = Files.copy(rows, folder.resolve("later.csv"));

        Run.failing(1, "report", artifact, "--csv", rows, "--current", later, "--out", later);
        Run.failing(1, "waterfall", artifact, "--csv", later, "--row", 0, "--out", later);
        assertThat(later).hasSameBinaryContentAs(rows);
    }

    @Test
    void refusesHalfOfAPairOfFlags() {
        assertThat(Run.failing(2, "report", artifact, "--csv", rows, "--group-col", "x00", "--out", "-"))
                .contains("--cutoff");
        assertThat(Run.failing(2, "waterfall", artifact, "--csv", rows)).contains("--row");
    }

    @Test
    void aWaterfallShowsTheReferenceScoreOfARowGivenEitherWay() throws IOException {
        String score = "Score " + typical.expected().get(1).get("latent_int") + " ";
        String values = Files.readAllLines(rows).get(2).replaceFirst("1,", ""); // without the id

        assertThat(Run.succeeding("waterfall", artifact, "--csv", rows, "--row", 1)
                        .out())
                .startsWith("<svg")
                .contains(score);
        assertThat(Run.succeeding("waterfall", artifact, "--features", values).out())
                .contains(score);
    }
}
