package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.content;
import static dev.compileml4j.compiler.SampleTable.metadata;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Fault;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.Score;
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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Gaps, categories and refusals of a direct import, on saved models and on small ones whose answers are plain. */
class DirectImportTest {
    private static final Path FAULTS = Repository.fixture("faults/models");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"xgb_d2_gaps_sets, model.json", "lgb_d2_gaps_sets, model.txt"})
    void gapsAndSetsAreEqualWhetherOrNotTheTableShowsThem(String name, String file) throws IOException {
        Path rows = FAULTS.resolve(name).resolve("rows.csv");
        List<String> plain = Files.readAllLines(rows).stream()
                .filter(line -> !line.matches(",.*|.*,,.*|.*,|.*family"))
                .toList();
        assertThat(plain).hasSizeBetween(30, 170);
        double[] expected = ImportedModelIT.numbers(rows.resolveSibling("expected.csv")).stream()
                .mapToDouble(row -> row[0])
                .toArray();
        for (Path table : List.of(rows, Files.write(folder.resolve("plain.csv"), plain))) {
            Compilation compiled = compile(table, options(rows.resolveSibling(file)));
            assertThat(compiled.summary()).contains("auto chose direct");
            assertThat(compiled.artifact().exactAttribution()).isTrue();
            ImportedModelIT.assertSameAsSource(compiled, rows, expected, Link.LOGIT);
            List<Score> scores = ImportedModelIT.scores(compiled, rows);
            for (int row = 0; row < expected.length; row++) {
                assertThat(scores.get(row).pd()).isCloseTo(expected[row], within(2e-4));
            }
        }
    }

    @Test
    void theReasonForAGapSaysThatTheValueWasMissing() throws IOException {
        Path model = lightGbm("x", "[0:9]", "null", stump(0, "5", 8, "-1 1"));
        Decider decider =
                Decider.of(compile(table("x", "1", "2", "7"), options(model)).artifact());
        assertThat(decider.decide(Row.builder().missing("x").build()).adverseReasons())
                .singleElement()
                .satisfies(reason -> {
                    assertThat(reason.feature()).isEqualTo("x_missing");
                    assertThat(reason.message()).contains("missing");
                });
    }

    @Test
    void aGapThatGoesWithTheBaselineOrIsRefusedNeedsNoFlag() throws IOException {
        Path model = lightGbm("x", "[0:9]", "null", stump(0, "5", 8, "-1 1"));
        assertThat(compile(table("x", "1", "7", "8"), options(model)).artifact().featureNames())
                .containsExactly("x");
        assertThat(compile(table("x", "1", "2", "8"), options(model).rejectMissing(true))
                        .artifact()
                        .featureNames())
                .containsExactly("x");
    }

    @Test
    void zeroAsMissingIsASpecialCodeAndNoLowValue() throws IOException {
        Path model = lightGbm("x", "[0:9]", "null", stump(0, "5", 4, "-1 1"));
        Artifact artifact = compile(table("x", "0", "0", "0", "2", "3", "7"), options(model))
                .artifact();
        assertThat(Decider.of(artifact).decide(Row.of(Map.of("x", 0))).adverseReasons())
                .extracting(Reason::feature)
                .containsExactly("x_is_0");
    }

    /** The rise in x is 1 for a low y, 3 for a high one, and 1 for a gap. A high baseline makes the gap's share -2. */
    @Test
    void aDirectionIsProvedOverRecordsAndNotOverImpossibleFeatures() throws IOException {
        String pair = """
                num_leaves=4
                num_cat=0
                split_feature=1 0 0
                threshold=5 5 5
                decision_type=10 10 10
                left_child=1 -1 -3
                right_child=2 -2 -4
                leaf_value=0 1 0 3
                """;
        Path rows = table("x,y", "1,7", "2,8", "9,1");
        Map<String, Integer> rising = Map.of("x", 1);
        Compilation compiled = compile(
                rows, options(lightGbm("x y", "[0:9] [0:9]", "null", pair)).monotone(rising));
        assertThat(compiled.summary()).contains("auto chose direct");
        assertThat(content(compiled).model().monotoneConstraints()).containsExactly(1, 0, 0);

        // Now only a gap in y makes the score fall with x.
        String falling = pair.replace("threshold=5", "threshold=inf")
                .replace("decision_type=10", "decision_type=8")
                .replace("0 1 0 3", "0 0 2 0");
        Path broken = lightGbm("x y", "[0:9] [0:9]", "null", pair, falling);
        assertThatThrownBy(() -> compile(rows, options(broken).monotone(rising).mode(CompileMode.DIRECT)))
                .hasMessageContainingAll("does not hold", "y_missing = 1.0");
    }

    @ParameterizedTest
    @EnumSource(CompileMode.class)
    void labelsThatDifferOnlyInCaseAreRefused(CompileMode mode) {
        Path rows = FAULTS.resolve("lgb_case_labels/t.csv");
        assertThatThrownBy(() ->
                        compile(rows, options(rows.resolveSibling("l.txt")).mode(mode)))
                .isInstanceOf(CompileException.class)
                .hasMessageContainingAll("\"A\" and \"a\" of \"home\"", "Rename one");
    }

    @ParameterizedTest
    @EnumSource(names = {"DIRECT", "DISTILL"})
    void aLabelThatLooksLikeAGapStaysApartFromOne(CompileMode mode) throws IOException {
        Path model = lightGbm("region", "0:1", "[[\"NA\",\"EU\",\"eu\"]]", set(1, "2 -2"));
        Path rows = Files.writeString(folder.resolve("rows.csv"), "id,region\n" + "1,NA\n2,EU\n3,eu\n4,\n".repeat(40));
        Decider decider = Decider.of(compile(rows, options(model).mode(mode)).artifact());
        assertThat(decider.score(Row.of(Map.of("region", "NA"))).pd()).isCloseTo(0.881, within(0.02));
        assertThat(decider.score(Row.of(Map.of("region", ""))).pd()).isCloseTo(0.119, within(0.02));
    }

    @Test
    void aSpellingThatOnlyTheArtifactWouldKnowIsRefusedInTheTable() throws IOException {
        Path model = lightGbm("home", "0:1", "[[\"own\",\"rent\"]]", set(1, "2 -2"));
        assertThatThrownBy(() -> compile(table("home", "own", "rent", "OWN"), options(model)))
                .hasMessageContainingAll("line 4", "is not the category \"own\" to the model");
    }

    @Test
    void whatTheSourceHasNoRouteForIsRefused() throws IOException {
        Path rows = FAULTS.resolve("xgb_d2_gaps_sets/rows.csv");
        Decider xgboost = Decider.of(
                compile(rows, options(rows.resolveSibling("model.json"))).artifact());
        assertThat(xgboost.faults(Row.of(Map.of("income", 1, "ratio", 1, "late", 1, "home", "boat"))))
                .extracting(Fault::code)
                .containsExactly(Fault.Code.UNKNOWN_LABEL);

        Path forest = Repository.fixture("converted-models/pmml_skl_rf/model.pmml");
        Compilation compiled =
                compile(forest.resolveSibling("rows.csv"), options(forest).mode(CompileMode.DIRECT));
        assertThat(compiled.summary()).contains("lacks routes for a gap");
        assertThat(compiled.artifact().inputs()).isNotEmpty().allMatch(InputColumn::required);
    }

    @Test
    void aNumberWithoutAPredictionIsRefusedAsACategoryOrElseWarnedOf() throws IOException {
        Path rows = table("x", "12", "36", "36");
        Compilation single = compile(rows, options(pmml("equal", "equal")));
        assertThat(Decider.of(single.artifact()).score(Row.of(Map.of("x", 36))).pd())
                .isEqualTo(0.75);
        assertThat(Decider.of(single.artifact()).faults(Row.of(Map.of("x", 24))))
                .hasSize(1);

        Compilation ranges = compile(rows, options(pmml("lessOrEqual", "greaterOrEqual")));
        assertThat(ranges.warnings()).anyMatch(warning -> warning.contains("no prediction for some numbers in \"x\""));
        assertThat(Stream.of(-5, 12, 35.9, 36, 99))
                .map(x -> Decider.of(ranges.artifact())
                        .score(Row.of(Map.of("x", x)))
                        .pd())
                .containsExactly(0.25, 0.25, 0.25, 0.75, 0.75);
    }

    /** Gives 0.25 where x compares so with 12, 0.75 where it does with 36, and otherwise nothing. */
    private Path pmml(String with12, String with36) throws IOException {
        return Files.writeString(folder.resolve("model.pmml"), """
                <PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
                  <Header/>
                  <DataDictionary>
                    <DataField name="x" optype="continuous" dataType="double"/>
                    <DataField name="y" optype="continuous" dataType="double"/>
                  </DataDictionary>
                  <TreeModel functionName="regression">
                    <MiningSchema><MiningField name="x"/><MiningField name="y" usageType="target"/></MiningSchema>
                    <Node><True/>
                      <Node score="0.25"><SimplePredicate field="x" operator="%s" value="12"/></Node>
                      <Node score="0.75"><SimplePredicate field="x" operator="%s" value="36"/></Node>
                    </Node>
                  </TreeModel>
                </PMML>
                """.formatted(with12, with36));
    }

    @Test
    void manyTreesShareTheirStepsAndKeepTheirOwnBound() throws IOException {
        String[] trees = IntStream.range(0, 3000)
                .mapToObj(tree -> stump(0, String.valueOf(tree % 6), 10, "-0.00101 0.00033"))
                .toArray(String[]::new);
        Compilation compiled = compile(table("x", "-1", "-2", "9"), options(lightGbm("x", "[0:9]", "null", trees)));
        assertThat(content(compiled).model().trees()).hasSize(2);
        assertThat(metadata(compiled).get("quantization").get("error_bound").number())
                .isEqualTo(3001 / 2e6);
    }

    private static String stump(int feature, String threshold, int decisionType, String leaves) {
        return "num_leaves=2\nnum_cat=0\nsplit_feature=" + feature + "\nthreshold=" + threshold + "\ndecision_type="
                + decisionType + "\nleft_child=-1\nright_child=-2\nleaf_value=" + leaves + "\n";
    }

    private static String set(int codes, String leaves) {
        return stump(0, "0", 1, leaves).replace("num_cat=0", "num_cat=1") + "cat_boundaries=0 1\ncat_threshold=" + codes
                + "\n";
    }

    private Path lightGbm(String names, String infos, String labels, String... trees) throws IOException {
        StringBuilder text = new StringBuilder("tree\nnum_class=1\nobjective=binary sigmoid:1\n")
                .append("max_feature_idx=" + (names.split(" ", -1).length - 1))
                .append("\nfeature_names=" + names + "\nfeature_infos=" + infos + "\n");
        for (int tree = 0; tree < trees.length; tree++) {
            text.append("Tree=" + tree + "\n" + trees[tree]);
        }
        return Files.writeString(
                folder.resolve("model.txt"),
                text + "end of trees\nend of parameters\npandas_categorical:" + labels + "\n");
    }

    private Path table(String... lines) throws IOException {
        return Files.write(folder.resolve("rows.csv"), List.of(lines));
    }

    private static CompileOptions.Builder options(Path model) {
        return CompileOptions.builder().model(model).threads(1);
    }

    private static Compilation compile(Path rows, CompileOptions.Builder options) {
        return ArtifactCompiler.compile(TableSource.of(rows), options.build());
    }
}
