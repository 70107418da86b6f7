package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.content;
import static dev.compileml4j.compiler.SampleTable.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PointsIT {
    private static final Path REGRESSOR = Repository.fixture("models/lgb_reg_d2");

    @TempDir
    Path folder;

    private SampleTable table;

    @BeforeEach
    void makeTheTable() {
        table = new SampleTable(folder, 4000, 1);
    }

    private static Score score(Decider decider, double a, double b, String kind) {
        return decider.score(Row.builder()
                .number("a", a)
                .number("b", b)
                .category("kind", kind)
                .build());
    }

    private List<Score> scores(Compilation compiled) {
        Decider decider = Decider.of(compiled.artifact());
        return IntStream.range(0, table.rows)
                .mapToObj(row -> score(decider, table.a[row], table.b[row], SampleTable.kind(row)))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"600, 50, 20, 0", "0, 1, 1, 0", "-300, 0.5, 28.85, 0", "660, 72, 100, 0", "5000, 1000, 500, 8"})
    void thePdIsTheStatedFormulaAtEveryWholePoint(int base, double odds, double pdo, long allowedPpm) {
        ArtifactContent content =
                content(table.compile(options().basePoints(base).baseOdds(odds).pdo(pdo)));
        Grading grading = new Grading(content);
        long offset = content.points().orElseThrow().offset();
        for (long latent = 0; latent <= content.scale(); latent++) {
            long ppm = Math.round(1e6 / (1 + odds * Math.pow(2, (offset - latent - base) / pdo)));
            assertThat((long) grading.pdPpm(latent * content.ratio()))
                    .isCloseTo(Math.max(1, Math.min(999_999, ppm)), within(allowedPpm));
        }
    }

    @ParameterizedTest
    @CsvSource({"ACCURATE, 20", "SCORECARD, 20", "ACCURATE, 400", "SCORECARD, 400", "SCORECARD, 3"})
    void thePointsAreThoseOfTheTrueOdds(ModelStyle style, double pdo) {
        Compilation compiled = table.compile(options().style(style).pdo(pdo));
        List<Score> scores = scores(compiled);
        double doublingsOff = 0;
        for (int row = 0; row < table.rows; row++) {
            double truePoints = 600 + pdo * Math.log((1 - table.truth[row]) / table.truth[row] / 50) / Math.log(2);
            doublingsOff += Math.abs(scores.get(row).points().orElseThrow() - truePoints) / pdo / table.rows;
            assertThat(scores.get(row).rawMicro()).isEqualTo(scores.get(row).latentMicro());
        }
        assertThat(doublingsOff).isLessThan(0.55);
        double badRate = IntStream.range(0, table.rows).filter(table::isBad).count() / (double) table.rows;
        assertThat(scores.stream().mapToDouble(Score::pd).average().orElseThrow())
                .isCloseTo(badRate, within(0.015));
        assertThat(content(compiled).scale() > 1000).isEqualTo(pdo == 400);
        assertThat(content(compiled).bands().edgesInt())
                .startsWith(0L)
                .endsWith(content(compiled).scale());
    }

    @ParameterizedTest
    @CsvSource({"600, 20", "0, 7.5", "600, 500"})
    void everyRecordOfAScorecardHasWholePointsAndNoneIsClamped(int base, double pdo) {
        Compilation compiled = table.compile(
                options().style(ModelStyle.SCORECARD).basePoints(base).pdo(pdo));
        Decider decider = Decider.of(compiled.artifact());
        long offset = content(compiled).points().orElseThrow().offset();
        Random random = new Random(1);
        for (int trial = 0; trial < 3000; trial++) {
            String kind = List.of("own", "rent", "other", "new", "").get(random.nextInt(5));
            Score score = score(decider, 3 * random.nextGaussian(), 3 * random.nextGaussian(), kind);
            assertThat(score.rawMicro()).isEqualTo((offset - score.points().orElseThrow()) * 1000);
        }
    }

    @ParameterizedTest
    @EnumSource
    void fixedPointsComeOutAsTyped(ModelStyle style) {
        ColumnRecipe a = ColumnRecipe.builder()
                .cuts(List.of(-1.0, 0.0, 1.0))
                .points(List.of(37, 20, 3, -900))
                .build();
        Decider decider = Decider.of(
                table.compile(options().style(style).pdo(17).column("a", a)).artifact());
        for (int row = 0; row < 200; row++) {
            double b = table.b[row];
            String kind = SampleTable.kind(row);
            List<Long> points = List.of(-2.0, 0.0, 0.5, 9.0).stream()
                    .map(value -> score(decider, value, b, kind).points().orElseThrow())
                    .toList();
            assertThat(points).map(each -> each - points.get(0)).containsExactly(0L, -17L, -34L, -937L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void noiseGetsAboutThePointsOfItsBadRate(ModelStyle style) {
        Random random = new Random(5);
        table.set("y", row -> random.nextInt(5) == 0 ? 1 : 0);
        Compilation compiled = table.compile(options().style(style).pdo(20));
        Decider decider = Decider.of(compiled.artifact());
        // Odds of 4 to 1 are 600 - 20 * log2(50 / 4) = 527 points.
        assertThat(content(compiled).points().orElseThrow().of(decider.baselineMicro() / 1000))
                .isBetween(519L, 535L);
    }

    @Test
    void aMasterScaleFallsOnThePointsOfItsPds() {
        // Odds of 100, 25 and 6.25 to 1 are 1000, 200 and -600 points, and each PD lies a little short of those.
        List<Double> pds = List.of(0.009895, 0.03844, 0.13785);
        ArtifactContent content = content(table.compile(options().pdo(400).bandPds(pds)));
        assertThat(content.bands().cutoffsInt())
                .map(content.points().orElseThrow()::of)
                .containsExactly(1000L, 200L, -600L);
    }

    @Test
    void aBandHoldsThePointsFromItsFewestUp() throws IOException {
        Artifact artifact = table.compile(
                        options().pdo(20).bandPoints(List.of(500, 540)).bandLabels(List.of("A", "B", "C")))
                .artifact();
        ArtifactContent content = Artifacts.content(artifact);
        Grading grading = new Grading(content);
        assertThat(List.of(540, 539, 500, 499))
                .map(points -> content.bands()
                        .labels()
                        .get(grading.bandIndex(content.points().orElseThrow().offset() - points)))
                .containsExactly("A", "B", "B", "C");

        Path printed = Files.writeString(folder.resolve("printed.yaml"), Recipe.print(artifact));
        assertThat(printed).content().contains("points: [540, 500]");
        assertThat(content(table.compile(CompileOptions.builder(Recipe.read(printed))))
                        .bands())
                .isEqualTo(content.bands());
    }

    @Test
    void bandsInPointsNeedAScaleThatHoldsThem() {
        assertThatThrownBy(() -> options().bandPoints(List.of(600)).build())
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("needs a points scale");
        assertThatThrownBy(() ->
                        options().pdo(20).bandPoints(List.of(600)).bands(3).build())
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("fixes the bands");
        assertThatThrownBy(() -> table.compile(options().pdo(20).bandPoints(List.of(1200))))
                .hasMessageContaining("run from 0 to 1000");
    }

    @Test
    void givenEdgesAreScoresOnTheArtifactsOwnScale() {
        Compilation compiled = table.compile(options().pdo(400).bandEdges(List.of(1000, 3500)));
        assertThat(content(compiled).bands().cutoffsInt()).containsExactly(1000L, 3500L);
        assertThat(compiled.problems()).map(Problem::message).anyMatch(text -> text.contains("scores, not points"));
        assertThatThrownBy(() -> table.compile(options().pdo(20).bandEdges(List.of(500, 3500))))
                .hasMessageContaining("ends at 3500, but with these points the score runs from 0 to 1000");
        assertThatThrownBy(() -> table.compile(options().pdo(400).bandEdges(List.of(0, 500, 1000))))
                .hasMessageContaining("Give only the edges between bands");
        assertThatThrownBy(() -> options().bandEdges(List.of(3500)).build()).isInstanceOf(SettingException.class);
    }

    @Test
    void aDirectClassifierWithoutOutcomesKeepsItsOwnOdds() throws IOException {
        Compilation compiled = ArtifactCompiler.compile(
                TableSource.of(REGRESSOR.resolve("rows.csv")),
                CompileOptions.builder().model(classifier()).pdo(500).build());
        assertThat(compiled.summary()).contains("auto chose direct");
        List<Score> scores = ImportedModelIT.scores(compiled, REGRESSOR.resolve("rows.csv"));
        List<double[]> expected = ImportedModelIT.numbers(REGRESSOR.resolve("expected.csv"));
        assertThat(scores).isNotEmpty().hasSameSizeAs(expected);
        for (int row = 0; row < scores.size(); row++) {
            double points = 600 - 500 * (expected.get(row)[0] + Math.log(50)) / Math.log(2);
            assertThat((double) scores.get(row).points().orElseThrow()).isCloseTo(points, within(0.55));
        }
    }

    @Test
    void aDirectClassifierIsPutOnTheOddsOfTheOutcomes() throws IOException {
        List<String> lines = Files.readAllLines(REGRESSOR.resolve("rows.csv"));
        List<double[]> margins = ImportedModelIT.numbers(REGRESSOR.resolve("expected.csv"));
        Random random = new Random(3);
        StringBuilder text = new StringBuilder(lines.get(0) + ",y\n");
        for (int row = 0; row < 30_000; row++) {
            double pd = Logistic.probability(4 * margins.get(row % margins.size())[0] - 3);
            text.append(lines.get(1 + row % margins.size())).append(random.nextDouble() < pd ? ",1\n" : ",0\n");
        }
        Compilation compiled = ArtifactCompiler.compile(
                TableSource.of(table.write("outcomes.csv", text.toString())),
                options().model(classifier()).mode(CompileMode.DIRECT).pdo(20).build());
        List<Score> scores = ImportedModelIT.scores(compiled, REGRESSOR.resolve("rows.csv"));
        for (int row = 0; row < margins.size(); row++) {
            double points = 600 - 20 * (4 * margins.get(row)[0] - 3 + Math.log(50)) / Math.log(2);
            assertThat((double) scores.get(row).points().orElseThrow()).isCloseTo(points, within(5.0));
        }
    }

    /** The regressor's trees, read as log-odds. */
    private Path classifier() throws IOException {
        String text = Files.readString(REGRESSOR.resolve("model.txt"));
        return table.write("model.txt", text.replace("objective=regression", "objective=binary sigmoid:1"));
    }

    @Test
    void aRegressorIsDistilledOrRefused() {
        TableSource rows = TableSource.of(REGRESSOR.resolve("rows.csv"));
        CompileOptions.Builder options =
                CompileOptions.builder().model(REGRESSOR.resolve("model.txt")).pdo(20);
        Compilation compiled = ArtifactCompiler.compile(rows, options.build());
        assertThat(compiled.summary()).contains("auto chose distill: points need log-odds");
        assertThat(compiled.artifact().hasPoints()).isTrue();
        assertThatThrownBy(() -> ArtifactCompiler.compile(
                        rows, options.mode(CompileMode.DIRECT).build()))
                .isInstanceOf(CompileException.class)
                .hasMessageContaining("points need log-odds");
    }

    @Test
    void recalibrationKeepsThePointsAndWithdrawsTheirOdds() {
        Compilation compiled = table.compile(options().style(ModelStyle.SCORECARD));
        Random random = new Random(2);
        table.set("y", row -> random.nextDouble() < table.truth[row] / 2 ? 1 : 0);
        Compilation renewed = Recalibrator.builder("y")
                .build()
                .recalibrate(compiled.artifact(), table.saved(UnaryOperator.identity()));

        assertThat(scores(renewed))
                .map(Score::points)
                .isEqualTo(scores(compiled).stream().map(Score::points).toList());
        assertThat(content(compiled).points()).map(Points::pdOnScale).contains(true);
        assertThat(content(renewed).points()).map(Points::pdOnScale).contains(false);
        assertThat(renewed.problems()).map(Problem::message).anyMatch(text -> text.contains("no longer holds"));
    }
}
