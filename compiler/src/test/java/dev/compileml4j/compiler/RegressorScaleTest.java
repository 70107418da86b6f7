package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.content;
import static dev.compileml4j.compiler.SampleTable.metadata;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Regressors whose output is no probability of a bad outcome. */
class RegressorScaleTest {
    private static final Path SAVED = Repository.fixture("faults/models/regressor_scale");

    /** The source's outputs for an x of 0 to 3, as a credit score. */
    private static final double[] SCORES = {300, 560, 620, 850};

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(CompileMode.class)
    void neitherTheOddsNorTheDirectionAreGuessed(CompileMode mode) {
        Path rows = SAVED.resolve("rows.csv");
        Path model = SAVED.resolve("model.json");
        assertThatThrownBy(() -> compile(rows, options(model).mode(mode).modelHigher(OutputDirection.SAFER)))
                .isInstanceOf(CompileException.class)
                .hasMessageContainingAll("no probability", "outcomeColumn", "basePoints");
        assertThatThrownBy(() -> compile(rows, options(model).mode(mode).pdo(20)))
                .hasMessageContainingAll("no probability", "outcomeColumn", "modelHigher(SAFER)");
    }

    @ParameterizedTest
    @EnumSource(names = {"DIRECT", "DISTILL"})
    void aStatedDirectionSpreadsTheRowsOverTheBands(CompileMode mode) {
        Path rows = SAVED.resolve("rows.csv");
        CompileOptions.Builder options = options(SAVED.resolve("model.json"))
                .mode(mode)
                .modelHigher(OutputDirection.SAFER)
                .pdo(100);
        Compilation compiled = compile(rows, options);
        List<Score> scores = ImportedModelIT.scores(compiled, rows);

        assertThat(scores).allMatch(score -> score.rawMicro() == score.latentMicro());
        assertThat(scores.stream().map(Score::band).distinct().count()).isGreaterThan(5);
        // The first two rows have incomes of 74 and 16, and the source gives the first more.
        assertThat(scores.get(0).latentInt()).isLessThan(scores.get(1).latentInt());
    }

    @ParameterizedTest
    @EnumSource(names = {"DIRECT", "DISTILL"})
    void theOutcomesGiveTheDirectionAndThePds(CompileMode mode) throws IOException {
        Compilation compiled = compile(
                table(80, 40, 25, 5),
                options(model(SCORES)).outcomeColumn("bad").mode(mode));

        assertThat(compiled.summary()).contains("is safer, as the outcomes show");
        assertThat(score(compiled, 0).pd()).isCloseTo(0.80, within(0.06));
        assertThat(score(compiled, 3).pd()).isCloseTo(0.05, within(0.04));
        assertThat(content(compiled).model().monotoneConstraints()).startsWith(-1);
        assertThat(metadata(compiled).get("source_scale").get("higher").text()).isEqualTo("safer");
    }

    @Test
    void theRecordedLineGivesTheSourcesOutputBack() throws IOException {
        for (double[] outputs : List.of(SCORES, new double[] {-6, -3.3, -2, 0.4}, new double[] {2e9, 3e9, 7e9, 9e9})) {
            Compilation compiled =
                    compile(table(5, 25, 40, 80), options(model(outputs)).outcomeColumn("bad"));
            JsonField map = metadata(compiled).get("latent_map");
            assertThat(compiled.summary()).contains("auto chose direct", "is riskier, as the outcomes show");
            for (int x = 0; x < outputs.length; x++) {
                assertThat(score(compiled, x).latentMicro() / 1e6)
                        .isCloseTo(
                                map.get("intercept").number() + map.get("slope").number() * outputs[x], within(1e-6));
            }
            assertThat(score(compiled, 3).latentInt() - score(compiled, 0).latentInt())
                    .isGreaterThan(390);
        }
    }

    @Test
    void outcomesThatShowNothingOrTheOppositeAreRefused() throws IOException {
        CompileOptions.Builder options = options(model(SCORES)).outcomeColumn("bad");
        assertThatThrownBy(() -> compile(table(30, 31, 30, 29), options)).hasMessageContaining("could be chance");
        assertThatThrownBy(() -> compile(table(80, 40, 25, 5), options.modelHigher(OutputDirection.RISKIER)))
                .hasMessageContainingAll("good rows the higher scores", "modelHigher");
    }

    @Test
    void aScoreOnAStatedScaleKeepsItsPointsAndGetsTheirOdds() throws IOException {
        Compilation compiled = compile(
                table(1, 1, 1, 1),
                options(model(SCORES))
                        .modelHigher(OutputDirection.SAFER)
                        .basePoints(620)
                        .baseOdds(19)
                        .pdo(30));
        for (int x = 0; x < SCORES.length; x++) {
            assertThat(score(compiled, x).points()).hasValue((long) SCORES[x]);
        }
        assertThat(score(compiled, 2).pd()).isCloseTo(1 / 20.0, within(1e-6));
        assertThat(score(compiled, 1).pd()).isCloseTo(4 / 23.0, within(1e-6));
    }

    @Test
    void aProbabilityIsTheLatentOrItsComplement() throws IOException {
        CompileOptions.Builder options = options(model(new double[] {0.02, 0.3, 0.6, 0.9}));
        assertThat(score(compile(table(1, 1, 1, 1), options), 1).rawMicro()).isEqualTo(300_000);
        assertThat(score(compile(table(1, 1, 1, 1), options.modelHigher(OutputDirection.SAFER)), 1)
                        .pd())
                .isEqualTo(0.7);
    }

    @ParameterizedTest
    @EnumSource
    void probabilitiesThatOftenStrayKeepTheirOrderAndTheirPds(OutputDirection higher) throws IOException {
        double[] outputs = {-0.07, -0.02, 0.3, 0.9};
        Compilation compiled =
                compile(table(1, 1, 1, 1), options(model(outputs)).modelHigher(higher));
        boolean safer = higher == OutputDirection.SAFER;
        assertThat(compiled.warnings()).noneMatch(warning -> warning.contains("clamped"));
        assertThat(Long.signum(
                        score(compiled, 1).latentInt() - score(compiled, 0).latentInt()))
                .isEqualTo(safer ? -1 : 1);
        for (int x = 0; x < outputs.length; x++) {
            double stated = Math.max(0, outputs[x]);
            assertThat(score(compiled, x).pd()).isCloseTo(safer ? 1 - stated : stated, within(1e-4));
        }
    }

    private static Score score(Compilation compiled, int x) {
        return Decider.of(compiled.artifact()).score(Row.of(Map.of("x", x)));
    }

    /** One tree, declared to rise with x. */
    private Path model(double[] outputs) throws IOException {
        return Files.writeString(
                folder.resolve("model.txt"), """
                tree
                num_class=1
                max_feature_idx=0
                objective=regression
                feature_names=x
                monotone_constraints=1
                feature_infos=[0:3]
                Tree=0
                num_leaves=4
                num_cat=0
                split_feature=0 0 0
                threshold=0.5 1.5 2.5
                decision_type=2 2 2
                left_child=-1 -2 -3
                right_child=1 2 -4
                leaf_value=%s %s %s %s
                end of trees
                end of parameters
                """.formatted(outputs[0], outputs[1], outputs[2], outputs[3]));
    }

    /** A hundred rows for each x, of which so many are bad. */
    private Path table(int... bad) throws IOException {
        Stream<String> rows =
                IntStream.range(0, 400).mapToObj(row -> row + "," + row % 4 + "," + (row / 4 < bad[row % 4] ? 1 : 0));
        return Files.write(
                folder.resolve("rows.csv"),
                Stream.concat(Stream.of("n,x,bad"), rows).toList());
    }

    private static CompileOptions.Builder options(Path model) {
        return CompileOptions.builder().model(model).threads(1);
    }

    private static Compilation compile(Path rows, CompileOptions.Builder options) {
        return ArtifactCompiler.compile(TableSource.of(rows), options.build());
    }
}
