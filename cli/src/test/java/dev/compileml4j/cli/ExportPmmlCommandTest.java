package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.Repository;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags of the PMML target. The parity module runs the scorecards. */
class ExportPmmlCommandTest {
    private static final Path EXAMPLE = Repository.root().resolve("docs/example.json");

    @Test
    void writesTheScorecardAndItsKit(@TempDir Path kit) {
        Run run = Run.succeeding("export", EXAMPLE, "--target=pmml", "--top-k=1", "--parity-kit", kit);
        assertThat(run.out()).contains("<Scorecard ", "reason_neg_1_code").doesNotContain("reason_neg_2_code");
        assertThat(run.err()).doesNotContain("notice");
        assertThat(kit.resolve("scorecard.pmml")).hasContent(run.out());
    }

    @Test
    void warnsThatAPolicysNoticeIsLeftOut() {
        Run run = Run.succeeding("export", Repository.fixture("compatibility/policy/decision.json"), "--target=pmml");
        assertThat(run.out()).contains("<OutputField name=\"action\"");
        assertThat(run.err()).contains("not the notice");
    }

    @Test
    void refusesDeepTreesAndWritesNothing(@TempDir Path folder) {
        Path out = folder.resolve("deep.pmml");
        Run run = Run.of("export", new ConformanceCase("depth-3-residual").artifact(), "--target=pmml", "--out", out);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("SCORECARD_NOT_EXACT", "depth 3");
        assertThat(out).doesNotExist();
    }
}
