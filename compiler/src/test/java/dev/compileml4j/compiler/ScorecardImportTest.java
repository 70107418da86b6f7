package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A lender's PMML scorecard as an artifact. The expected reasons are its points below each baseline score, by hand. */
class ScorecardImportTest {
    private static final Path SCORECARD = Repository.fixture("pmml/scorecard.pmml");

    @TempDir
    Path folder;

    private static Compilation compile(CompileOptions.Builder options) {
        return ArtifactCompiler.compile(
                TableSource.of(Repository.fixture("pmml/applicants.csv")),
                options.outcomeColumn("bad").build());
    }

    private static CompileOptions.Builder importing(Path model) {
        return CompileOptions.builder().model(model);
    }

    private Path changed(String old, String other) throws IOException {
        return Files.writeString(
                folder.resolve("changed.pmml"), Files.readString(SCORECARD).replace(old, other));
    }

    private static Decision decide(Compilation compiled, String utilization, String months, String home, String asked) {
        return Decider.of(compiled.artifact())
                .decide(Row.of(
                        Map.of("utilization", utilization, "months_at_job", months, "home", home, "inquiries", asked)));
    }

    private static List<String> codes(Decision decision) {
        return decision.adverseReasons().stream().map(Reason::code).toList();
    }

    @Test
    void ranksTheScorecardsCodesAsItDoes() {
        Compilation compiled = compile(importing(SCORECARD));
        assertThat(compiled.summary()).contains("auto chose direct");

        Decision best = decide(compiled, "0.1", "60", "own", "");
        assertThat(best.adverseReasons()).isEmpty();
        // 32, 51, 28 and 37 points below.
        Decision poor = decide(compiled, "0.5", "3", "rent", "3");
        assertThat(codes(poor)).containsExactly("R20", "R40", "R10", "R30");
        // 55, 41, 0 and 13.
        Decision gaps = decide(compiled, "", "-999", "mortgage", "1");
        assertThat(codes(gaps)).containsExactly("R11", "R20", "R40");
        assertThat(codes(decide(compiled, "0.1", "", "own", "0"))).containsExactly("R20");

        long lostByPoor = poor.score().rawMicro() - best.score().rawMicro();
        long lostByGaps = gaps.score().rawMicro() - best.score().rawMicro();
        assertThat(lostByPoor).isPositive();
        assertThat(lostByPoor * (55 + 41 + 13)).isEqualTo(lostByGaps * (32 + 51 + 28 + 37));
    }

    /** Some tools write this for a score where higher is safer. */
    @Test
    void pointsAboveTheLeastStillGivesAdverseReasons() throws IOException {
        Path model = changed("pointsBelow", "pointsAbove");
        Files.writeString(model, Files.readString(model).replaceAll("baselineScore=\"\\d+", "baselineScore=\"0"));
        Compilation compiled = compile(importing(model));
        assertThat(compiled.summary()).contains("higher output of the source is safer");
        assertThat(codes(decide(compiled, "0.9", "60", "own", "0"))).containsExactly("R10");
    }

    @Test
    void aBaselineNeedNotBeInTheTable() throws IOException {
        Compilation compiled = compile(importing(changed("value=\"0.3\"", "value=\"-0.5\"")));
        assertThat(codes(decide(compiled, "0.1", "60", "own", "0"))).containsExactly("R10");
    }

    @Test
    void aRecordThatNoAttributeMatchesIsRefused() {
        Compilation compiled = compile(importing(SCORECARD));
        assertThatThrownBy(() -> decide(compiled, "0.1", "60", "boat", "0")).hasMessageContaining("home");
        assertThatThrownBy(() -> decide(compiled, "0.1", "60", "", "0")).hasMessageContaining("home");
    }

    @Test
    void distillingRefusesSuchARecordToo() {
        Compilation compiled = compile(importing(SCORECARD).mode(CompileMode.DISTILL));
        assertThatThrownBy(() -> decide(compiled, "0.1", "60", "boat", "0")).hasMessageContaining("home");
        assertThatThrownBy(() -> decide(compiled, "0.1", "60", "", "0")).hasMessageContaining("home");
        assertThat(codes(decide(compiled, "0.1", "60", "with parents", "0"))).contains("R30");
        assertThat(codes(decide(compiled, "0.9", "60", "own", "0"))).containsExactly("R10");
    }

    @Test
    void aDictionaryAddsSentencesToTheCodesOrReplacesThem() throws IOException {
        Path dictionary = Files.writeString(folder.resolve("reasons.json"), """
                {"utilization": {"high": "Balances are high."}, "months_at_job": {"code": "JOB"}}""");
        Decision decision = decide(compile(importing(SCORECARD).reasons(dictionary)), "0.9", "", "own", "0");
        assertThat(codes(decision)).containsExactly("R10", "JOB");
        assertThat(decision.adverseReasons().get(0).message()).isEqualTo("Balances are high.");
    }
}
