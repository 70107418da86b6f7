package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.content;
import static dev.compileml4j.compiler.SampleTable.metadata;
import static dev.compileml4j.compiler.SampleTable.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.SettingException;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.RowException;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.Tree;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArtifactCompilerIT {
    @TempDir
    Path folder;

    @Test
    void pdsHoldOnFreshRowsAndNoneIsClamped() {
        Compilation compiled = new SampleTable(folder, 10_000, 1).compile(options());
        SampleTable fresh = new SampleTable(folder, 20_000, 2);
        List<Score> scores = scores(compiled, fresh);
        assertThat(scores).allMatch(score -> score.rawMicro() == score.latentMicro());
        assertThat(scores).allMatch(score -> score.pdPpm() > 0 && score.pdPpm() < 1_000_000);
        for (String band : compiled.artifact().bandLabels()) {
            int[] rows = IntStream.range(0, fresh.rows)
                    .filter(row -> scores.get(row).band().equals(band))
                    .toArray();
            double truth = Arrays.stream(rows)
                    .mapToDouble(row -> fresh.truth[row])
                    .average()
                    .orElseThrow();
            double stated = Arrays.stream(rows)
                    .mapToDouble(row -> scores.get(row).pd())
                    .average()
                    .orElseThrow();
            assertThat(stated).as(band).isCloseTo(truth, within(0.003 + 0.12 * truth));
        }
    }

    @Test
    void theRecordedFiguresAreTheRuntimes() {
        SampleTable table = new SampleTable(folder, 1000, 1);
        Compilation compiled = table.compile(options());
        List<Score> scores = scores(compiled, table);
        List<JsonField> counts = metadata(compiled).get("bands").get("counts").items();
        for (int band = 0; band < counts.size(); band++) {
            String label = compiled.artifact().bandLabels().get(band);
            assertThat(scores).filteredOn(score -> score.band().equals(label)).hasSize((int)
                    counts.get(band).integer());
        }
        double baseline = content(compiled).features().baseline().get(0);
        assertThat(metadata(compiled)
                        .get("baseline_shares")
                        .get("a")
                        .get("below")
                        .number())
                .isEqualTo(
                        Arrays.stream(table.a).filter(value -> value < baseline).count() / 1000.0);
        assertThat(compiled.summary())
                .contains(
                        "Out of sample",
                        "Retention",
                        "Lift",
                        compiled.artifact().hash());
        assertThat(compiled.artifact().toJson())
                .doesNotContain(folder.getFileName().toString(), "thread");
    }

    @Test
    void weightsRestoreAnUndersampledBadRate() {
        SampleTable table = new SampleTable(folder, 3000, 1);
        table.set("w", row -> table.isBad(row) ? 1 : 10);
        List<Score> scores = scores(table.compile(options().weightColumn("w")), table);
        double bad = IntStream.range(0, 3000).filter(table::isBad).count();
        double expected = IntStream.range(0, 3000)
                .mapToDouble(row -> scores.get(row).pd() * (table.isBad(row) ? 1 : 10))
                .sum();
        assertThat(expected / bad).isCloseTo(1, within(0.08));
    }

    @ParameterizedTest
    @EnumSource(names = {"SEMANTIC", "GOVERNANCE"})
    void plateausGiveTheirBandsAndNoiseGivesOne(BandMethod method) {
        double[] rates = {0.02, 0.08, 0.18, 0.35, 0.6};
        Random random = new Random(5);
        SampleTable table = new SampleTable(folder, 8000, 3)
                .set("a", row -> row % 500 / 100.0)
                .set("y", row -> random.nextDouble() < rates[row % 500 / 100] ? 1 : 0);
        assertThat(table.compile(options().bandMethod(method)).artifact().bandLabels())
                .hasSize(5);

        Compilation noise =
                table.set("y", row -> random.nextInt(5) / 4).compile(options().bandMethod(method));
        assertThat(noise.artifact().bandLabels()).hasSize(1);
        assertThat(noise.warnings()).anyMatch(warning -> warning.startsWith("1 band instead of 10"));
    }

    @Test
    void ownEdgesAndLabelsAreKept() {
        Compilation compiled = new SampleTable(folder, 400, 1)
                .compile(options().bandEdges(List.of(0, 400, 999)).bandLabels(List.of("A", "B", "C")));
        assertThat(content(compiled).bands().edgesInt()).containsExactly(0L, 400L, 999L, 1000L);
        assertThat(compiled.artifact().bandLabels()).containsExactly("A", "B", "C");
        assertThat(compiled.warnings()).contains("No training row falls in these bands: C.");
    }

    @Test
    void aMasterScaleSortsRowsByPd() {
        SampleTable table = new SampleTable(folder, 2000, 1);
        List<Double> pds = List.of(1e-7, 2e-7, 0.03, 0.1, 0.4, 0.9999999);
        for (Score score : scores(table.compile(options().bandPds(pds)), table)) {
            // A band is decided on the rounded score, and half a point is well under 1% of a PD.
            assertThat(score.pd()).isBetween(0.99 * pds.get(score.bandIndex() - 1), 1.01 * pds.get(score.bandIndex()));
        }
    }

    @Test
    void constraintsBaselinesDecimalsAndPolicyReachTheArtifact() {
        Compilation compiled = new SampleTable(folder, 1500, 1)
                .compile(options()
                        .monotone(Map.of("A", 1, "b", -1))
                        .baseline(Map.of("b", 0.75))
                        .thresholdDecimals(1)
                        .rejectMissing(true)
                        .topK(2));
        assertThat(content(compiled).model().monotoneConstraints()).containsExactly(1, -1, 0);
        assertThat(content(compiled).features().baseline().get(1)).isEqualTo(0.75);
        assertThat(content(compiled).topK()).isEqualTo(2);
        for (Tree tree : content(compiled).model().trees()) {
            assertThat(IntStream.range(0, tree.nodeCount()))
                    .allMatch(node -> BigDecimal.valueOf(tree.threshold(node)).scale() <= 1);
        }
        assertThatThrownBy(() -> Decider.of(compiled.artifact()).score(new double[] {Double.NaN, 0, 0}))
                .isInstanceOf(RowException.class);
    }

    @Test
    void deeperTreesAreRecordedAsNotExact() {
        SampleTable table = new SampleTable(folder, 3000, 1);
        table.set("y", row -> (table.a[row] > 0 && table.b[row] > 0 && row % 3 == 0) || row % 17 == 0 ? 1 : 0);
        Compilation compiled = table.compile(options().depth(3));
        assertThat(compiled.artifact().exactAttribution()).isFalse();
        assertThat(compiled.warnings()).anyMatch(warning -> warning.contains("not explained exactly"));
    }

    @Test
    void aTeacherColumnIsDistilledWithoutOutcomes() {
        SampleTable table = new SampleTable(folder, 3000, 1);
        table.set("p", row -> table.truth[row]);
        CompileOptions.Builder options =
                CompileOptions.builder().teacherColumn("p").ignore(List.of("y"));
        Compilation compiled = table.compile(options);
        List<Score> scores = scores(compiled, table);
        assertThat(IntStream.range(0, 3000)
                        .mapToDouble(row -> Math.abs(scores.get(row).pd() - table.truth[row]))
                        .average()
                        .orElseThrow())
                .isLessThan(0.01);
        assertThat(compiled.artifact().inputNames()).containsExactly("a", "b", "kind");
        assertThat(metadata(compiled).get("mode").text()).isEqualTo("distilled");
        assertThat(metadata(compiled).get("bands").get("method").text()).isEqualTo("quantile");
        assertThatThrownBy(() -> table.set("p", 8, "640").compile(options))
                .hasMessageContainingAll("line 10", "probability");
    }

    @Test
    void aTeacherOfTheGoodOutcomeIsRefused() {
        SampleTable table = new SampleTable(folder, 600, 1);
        table.set("p", row -> 1 - table.truth[row]);
        assertThatThrownBy(() -> table.compile(options().teacherColumn("p")))
                .hasMessageContaining("must rise with risk");
    }

    @Test
    void aSweepAgreesWithTheCompilationsThatItStandsFor() {
        SampleTable table = new SampleTable(folder, 1000, 1);
        List<SweepResult> results = ArtifactCompiler.sweep(
                table.saved(UnaryOperator.identity()),
                options().build(),
                SweepGrid.of(List.of(2, 100), List.of(1), List.of(3, 5)));
        assertThat(results).extracting(SweepResult::maxBands).containsExactly(3, 5, 3, 5);
        assertThat(results.get(0).gini()).isLessThan(results.get(2).gini());
        Compilation last = table.compile(options().trees(100).depth(1).bands(5));
        assertThat(results.get(3).gini())
                .isCloseTo(metadata(last).get("out_of_sample").get("gini").number(), within(1e-6));
        assertThat(results.get(3).trees())
                .isEqualTo(content(last).model().trees().size());
    }

    @Test
    void contradictoryOptionsAreRefused() {
        for (CompileOptions.Builder options : List.of(
                CompileOptions.builder(),
                options().mode(CompileMode.DIRECT),
                options().bandEdges(List.of(500)).bands(4),
                options().bandEdges(List.of(500)).bandLabels(List.of("A")),
                CompileOptions.builder().teacherColumn("p").bandMethod(BandMethod.SEMANTIC))) {
            assertThatThrownBy(options::build)
                    .isInstanceOfSatisfying(
                            SettingException.class,
                            mistake -> assertThat(mistake.problems().get(0).settings())
                                    .isNotEmpty())
                    .hasMessageNotContaining("--");
        }
    }

    private static List<Score> scores(Compilation compiled, SampleTable table) {
        Decider decider = Decider.of(compiled.artifact());
        return IntStream.range(0, table.rows)
                .mapToObj(row -> decider.score(Row.builder()
                        .number("a", table.a[row])
                        .number("b", table.b[row])
                        .category("kind", SampleTable.kind(row))
                        .build()))
                .toList();
    }
}
