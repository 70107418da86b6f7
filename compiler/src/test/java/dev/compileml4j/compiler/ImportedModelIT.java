package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.content;
import static dev.compileml4j.compiler.SampleTable.metadata;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.formats.file.ModelFile;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.TableDecider;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportedModelIT {
    @TempDir
    Path folder;

    static Stream<String> directCases() throws IOException {
        return cases("direct");
    }

    private static Stream<String> cases(String role) throws IOException {
        return Files.readAllLines(Repository.fixture("models/cases.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(cells -> cells[2].equals(role))
                .map(cells -> cells[0]);
    }

    @ParameterizedTest
    @MethodSource("directCases")
    void aDirectArtifactGivesTheLibrarysOwnPredictions(String name) throws IOException {
        Compilation compiled = compile(file(name, "rows.csv"), options(name));
        assertThat(compiled.summary()).contains("auto chose direct");
        double bound = metadata(compiled).get("quantization").get("error_bound").number();
        assertThat(bound).isEqualTo((ModelFile.read(model(name)).trees().size() + 1) / 2e6);
        List<Score> scores = scores(compiled, file(name, "rows.csv"));
        List<double[]> expected = numbers(file(name, "expected.csv"));
        assertThat(scores).hasSameSizeAs(expected);
        for (int row = 0; row < scores.size(); row++) {
            assertThat(scores.get(row).rawMicro() / 1e6).isCloseTo(expected.get(row)[1], within(2e-6 + bound));
        }
    }

    @Test
    void aClassifiersLogOddsAreMappedAndKeepTheirLink() throws IOException {
        String name = "lgb_reg_d2";
        Path classifier = Files.writeString(
                folder.resolve("model.txt"),
                Files.readString(model(name)).replace("objective=regression", "objective=binary sigmoid:1"));
        Compilation compiled =
                compile(file(name, "rows.csv"), CompileOptions.builder().model(classifier));
        JsonField map = metadata(compiled).get("latent_map");
        double bound = metadata(compiled).get("quantization").get("error_bound").number();
        List<Score> scores = scores(compiled, file(name, "rows.csv"));
        List<double[]> expected = numbers(file(name, "expected.csv"));
        for (int row = 0; row < scores.size(); row++) {
            double margin = expected.get(row)[0];
            assertThat(scores.get(row).latentMicro() / 1e6)
                    .isCloseTo(map.get("intercept").number() + map.get("slope").number() * margin, within(bound));
            assertThat(scores.get(row).pd()).isCloseTo(Logistic.probability(margin), within(0.003));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"xgb3_binary_deep", "lgb_categorical_text", "lgb_reg_sqrt", "xgb2_logitraw"})
    void autoDistilsWhatItCannotTakeAsItIs(String name) throws IOException {
        Compilation compiled = compile(file(name, "rows.csv"), options(name));
        assertThat(compiled.summary()).contains("auto chose distill: ", "Retention");
        assertThat(compiled.artifact().exactAttribution()).isTrue();
    }

    @Test
    void aDeepModelGoesDirectOnRequestAndIsNotExact() throws IOException {
        String name = "onnx_gbc_deep";
        Compilation compiled = compile(file(name, "rows.csv"), options(name).mode(CompileMode.DIRECT));
        assertThat(compiled.artifact().exactAttribution()).isFalse();
        assertThat(scores(compiled, file(name, "rows.csv"))).allMatch(score -> score.rawMicro() == score.latentMicro());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1e10", "-1e30"})
    void anOutputTooLargeForTheIntegersIsRefusedBeforeAnythingIsScored(String leaf) throws IOException {
        Path model = stump("income", "lessOrEqual", "1e15", "0.5", leaf);
        CompileOptions.Builder options =
                CompileOptions.builder().model(model).mode(CompileMode.DIRECT).monotone(Map.of("income", 1));
        assertThatThrownBy(() -> compile(file("xgb2_reg_d2", "rows.csv"), options))
                .isInstanceOf(CompileException.class)
                .hasMessageContaining("too large for an artifact's integers");
    }

    /** Whatever its depth, its gaps and its categories; the rest are refused with a cause. */
    @ParameterizedTest
    @MethodSource("teachers")
    void onRequestAnyTreeModelGivesItsLibrarysPredictions(String name) throws IOException {
        Path rows = file(name, "rows.csv");
        CompileOptions.Builder options = options(name).mode(CompileMode.DIRECT).modelHigher(OutputDirection.RISKIER);
        if (name.endsWith("pmml_skl_logistic")) {
            assertThatThrownBy(() -> compile(rows, options))
                    .hasMessageContainingAll("cannot be compiled directly", "calculates with the value of");
            assertThat(compile(rows, options(name)).summary()).contains("auto chose distill");
            return;
        }
        if (name.equals("lgb_reg_sqrt")) {
            assertThatThrownBy(() -> compile(rows, options))
                    .isInstanceOf(CompileException.class)
                    .hasMessageContainingAll("cannot be compiled directly", "square", "mode(DISTILL)");
            return;
        }
        if (name.endsWith("onnx_ensemble_v5")) {
            // Its output is no probability, and its rows have no outcomes.
            options.modelHigher(OutputDirection.SAFER).basePoints(0).baseOdds(1);
        }
        Compilation compiled = compile(rows, options);
        double[] expected = numbers(file(name, "expected.csv")).stream()
                .mapToDouble(row -> row[row.length - 1])
                .toArray();
        assertSameAsSource(compiled, rows, expected, ModelFile.read(model(name)).link());
    }

    static Stream<String> teachers() throws IOException {
        return Stream.concat(
                cases("teacher"),
                Files.readAllLines(Repository.fixture("converted-models/cases.tsv")).stream()
                        .skip(1)
                        .map(line -> "../converted-models/" + line.substring(0, line.indexOf('\t'))));
    }

    /** The predictions are the library's own, which a float32 library rounds. */
    static void assertSameAsSource(Compilation compiled, Path rows, double[] predictions, Link link) {
        JsonField map = metadata(compiled).get("latent_map");
        double slope = map.get("slope").number();
        double bound = metadata(compiled).get("quantization").get("error_bound").number() / Math.abs(slope);
        List<Score> scores = scores(compiled, rows);
        assertThat(metadata(compiled).get("mode").text()).isEqualTo("direct");
        assertThat(scores).hasSize(predictions.length);
        for (int row = 0; row < predictions.length; row++) {
            double margin =
                    (scores.get(row).rawMicro() / 1e6 - map.get("intercept").number()) / slope;
            assertThat(predictions[row])
                    .as("row %d", row)
                    .isBetween(link.apply(margin - bound) - 2e-6, link.apply(margin + bound) + 2e-6);
        }
    }

    @Test
    void directionsAreDeclaredOnlyWhereTheyHold() throws IOException {
        Path rows = file("lgb_monotone", "rows.csv");
        ArtifactContent content = content(compile(rows, options("lgb_monotone")));
        assertThat(content.features().inputs())
                .extracting(input -> content.model().monotoneConstraints().get(input.feature()))
                .containsExactly(1, -1, -1, 1, 0, 1);
        CompileOptions.Builder untrue = options("lgb_monotone").monotone(Map.of("utilization", -1));
        assertThat(compile(rows, untrue).summary()).contains("auto chose distill", "monotone directions");
        assertThatThrownBy(() -> compile(rows, untrue.mode(CompileMode.DIRECT)))
                .isInstanceOf(CompileException.class)
                .hasMessageContaining("utilization");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xgb2_reg_d2", "lgb_reg_d2"})
    void shortThresholdsRouteShortInputsAsTheSourceDoes(String name) throws IOException {
        Path rows = file(name, "rows.csv");
        Path shortened = Files.writeString(
                folder.resolve("short.csv"),
                Files.readString(rows)
                        .replaceAll("(\\.\\d\\d)\\d+(?![\\de])", "$1")
                        .replaceAll("[\\d.]+e-\\d+", "0"));
        Compilation rounded = compile(shortened, options(name).thresholdDecimals(2));
        assertThat(rounded.summary())
                .contains("thresholds rounded", "more than 2 decimals")
                .doesNotContain("direct");
        assertThat(metadata(rounded).get("mode").text()).isEqualTo("rounded");
        assertThat(scores(rounded, shortened)).isEqualTo(scores(compile(shortened, options(name)), shortened));
        assertThat(compile(rows, options(name).thresholdDecimals(0).mode(CompileMode.DIRECT))
                        .warnings())
                .anyMatch(warning -> warning.contains("rounding the thresholds changes"));
    }

    @ParameterizedTest
    @EnumSource(names = {"DIRECT", "DISTILL"})
    void theContractHasTheRangesOfTheTable(CompileMode mode) throws IOException {
        Path rows = file("xgb2_reg_d2", "rows.csv");
        Compilation compiled = compile(rows, options("xgb2_reg_d2").mode(mode));
        DoubleSummaryStatistics first =
                numbers(rows).stream().mapToDouble(row -> row[0]).summaryStatistics();
        assertThat(content(compiled).features().recordsTraining()).isTrue();
        assertThat(compiled.artifact().inputs()).first().satisfies(input -> {
            assertThat(input.name()).isEqualTo("utilization");
            assertThat(input.range()).hasValue(new InputColumn.Range(first.getMin(), first.getMax()));
        });
    }

    /** The source's one tree gives 0.25 where its feature is below 0.5, and otherwise 0.75. */
    @ParameterizedTest
    @EnumSource(names = {"DIRECT", "DISTILL"})
    void wordsForTrueAndFalseBecomeABooleanInput(CompileMode mode) throws IOException {
        Path model = stump("late", "lessThan", "0.5", "0.25", "0.75");
        Path rows = Files.writeString(folder.resolve("rows.csv"), "late\n" + "True\nFalse\n".repeat(100));
        Artifact artifact = compile(
                        rows, CompileOptions.builder().model(model).mode(mode).monotone(Map.of("late", 1)))
                .artifact();
        Decider decider = Decider.of(artifact);

        assertThat(artifact.inputs()).extracting(InputColumn::type).containsExactly(InputColumn.Type.BOOLEAN);
        assertThat(artifact.featureNames()).containsExactly("late_code");
        assertThat(Artifacts.content(artifact).model().monotoneConstraints()).containsExactly(1);
        for (Object yes : List.of(true, "t", 1)) {
            assertThat(decider.score(Row.of(Map.of("late", yes))).pd()).isCloseTo(0.75, within(0.02));
        }
        assertThat(decider.score(Row.of(Map.of("late", "no"))).pd()).isCloseTo(0.25, within(0.02));
        assertThat(decider.faults(Row.of(Map.of("late", 2)))).hasSize(1);
    }

    @Test
    void aDistilledCategoryIsNoFeatureUnderItsColumnsName() throws IOException {
        String name = "lgb_categorical_text";
        Artifact artifact = compile(file(name, "rows.csv"), options(name).mode(CompileMode.DISTILL))
                .artifact();
        assertThat(artifact.inputs())
                .filteredOn(input -> input.type() == InputColumn.Type.CATEGORY)
                .isNotEmpty()
                .allSatisfy(input -> assertThat(artifact.featureNames()).doesNotContain(input.name()));
    }

    private static Compilation compile(Path rows, CompileOptions.Builder options) {
        return ArtifactCompiler.compile(TableSource.of(rows), options.build());
    }

    private static CompileOptions.Builder options(String name) throws IOException {
        return CompileOptions.builder().model(model(name)).threads(1);
    }

    private static Path model(String name) throws IOException {
        try (Stream<Path> files = Files.list(Repository.fixture("models/" + name))) {
            return files.filter(file -> file.getFileName().toString().startsWith("model."))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static Path file(String name, String file) {
        return Repository.fixture("models/" + name).resolve(file);
    }

    static List<Score> scores(Compilation compiled, Path rows) {
        return TableDecider.of(Decider.of(compiled.artifact()))
                .decide(TableSource.of(rows).withEmptyRows(TableSource.EmptyRows.KEEP))
                .decisions()
                .stream()
                .map(Decision::score)
                .toList();
    }

    static List<double[]> numbers(Path csv) throws IOException {
        return Files.readAllLines(csv).stream()
                .skip(1)
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    /** A PMML regressor of one split on one field. */
    private Path stump(String field, String operator, String threshold, String ifTrue, String otherwise)
            throws IOException {
        return Files.writeString(
                folder.resolve("stump.pmml"), """
                <PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
                  <DataDictionary>
                    <DataField name="%1$s" optype="continuous" dataType="double"/>
                    <DataField name="y" optype="continuous" dataType="double"/>
                  </DataDictionary>
                  <TreeModel functionName="regression">
                    <MiningSchema><MiningField name="%1$s"/><MiningField name="y" usageType="target"/></MiningSchema>
                    <Node><True/>
                      <Node score="%4$s"><SimplePredicate field="%1$s" operator="%2$s" value="%3$s"/></Node>
                      <Node score="%5$s"><True/></Node>
                    </Node>
                  </TreeModel>
                </PMML>
                """.formatted(field, operator, threshold, ifTrue, otherwise));
    }
}
