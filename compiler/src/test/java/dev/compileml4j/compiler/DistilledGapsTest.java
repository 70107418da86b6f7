package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Fault;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Distilling a model whose routes the table does not show. Its margins are -1 and 1, so its PDs are 0.269 and 0.731. */
class DistilledGapsTest {
    /** LightGBM's decision types for a number whose gap goes right, and left. */
    private static final int GAP_RIGHT = 8;

    private static final int GAP_LEFT = 10;

    /** The median is 2, on the left of the cut at 5. */
    private static final String NO_GAPS = "1,own\n2,own\n2,rent\n7,own\n".repeat(100);

    private static final Row GAP = Row.of(Map.of("x", "", "home", "own"));

    @TempDir
    Path folder;

    @Test
    void aGapThatTheTableLacksAndTheSourceRoutesIsRefused() throws IOException {
        Compilation compiled = compile(NO_GAPS, options(cut("5", GAP_RIGHT)));
        assertThat(Decider.of(compiled.artifact()).faults(GAP))
                .extracting(Fault::code)
                .containsExactly(Fault.Code.VALUE_REQUIRED);
        assertThat(compiled.summary()).contains("is refused: \"x\".", "rows that have gaps", "missing: worst");
        assertThat(compile(NO_GAPS, options(cut("5", GAP_RIGHT)).threads(3))
                        .artifact()
                        .hash())
                .isEqualTo(compiled.artifact().hash());
    }

    @Test
    void aGapThatGoesWithTheBaselineIsScored() throws IOException {
        Compilation compiled = compile(NO_GAPS, options(cut("5", GAP_LEFT)));
        assertThat(pdOfGap(compiled)).isCloseTo(0.269, within(0.02));
        assertThat(departures(compiled)).isEmpty();
    }

    @Test
    void aColumnThatMattersOnlyByItsGapsStaysAnInput() throws IOException {
        Compilation compiled = compile(NO_GAPS, options(cut("inf", GAP_RIGHT), set(1)));
        assertThat(required(compiled)).contains("x");
    }

    @Test
    void enoughGapsAreLearned() throws IOException {
        Compilation compiled = compile(NO_GAPS + ",own\n".repeat(100), options(cut("5", GAP_RIGHT)));
        assertThat(pdOfGap(compiled)).isCloseTo(0.731, within(0.02));
        assertThat(departures(compiled)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aGapThatTheTableHasOnceGetsTheSourcesRoute(ModelStyle style) throws IOException {
        Compilation compiled =
                compile(NO_GAPS + ",own\n", options(cut("5", GAP_RIGHT)).style(style));
        assertThat(required(compiled)).isEmpty();
        assertThat(pdOfGap(compiled)).isCloseTo(0.731, within(0.02));
        assertThat(pd(compiled, "2", "own")).isCloseTo(0.269, within(0.02));
        assertThat(departures(compiled)).isEmpty();
    }

    @Test
    void aNumberThatStandsForAGapGetsItsRouteThoughNoRowHasIt() throws IOException {
        Compilation compiled = compile(
                NO_GAPS, options(cut("5", GAP_RIGHT)).modelReading(ModelReading.AS_SAVED.withMissingValue(-999)));
        assertThat(pd(compiled, "-999", "own")).isCloseTo(0.731, within(0.02));
    }

    @Test
    void theRoutesCountAmongTheTrees() throws IOException {
        String rows = NO_GAPS + "4,own\n9,rent\n".repeat(50) + ",own\n";
        String[] splits = {cut("1.5", GAP_RIGHT), cut("3", GAP_RIGHT), cut("5", GAP_RIGHT), cut("8", GAP_RIGHT)};
        Compilation four = compile(rows, options(splits).depth(1).trees(4));
        assertThat(Artifacts.content(four.artifact()).model().trees()).hasSizeLessThanOrEqualTo(4);
        // All four trees add 1 to the log-odds of a gap.
        assertThat(pdOfGap(four)).isCloseTo(0.982, within(0.02));
        assertThat(departures(compile(rows, options(splits).depth(1).trees(1)))).hasSize(1);
    }

    @Test
    void aTeachersColumnSaysNothingOfAGapThatTheTableLacks() throws IOException {
        Compilation compiled = fromColumn("", CompileOptions.builder());
        assertThat(required(compiled)).containsExactly("x");
        assertThat(Recipe.print(compiled.artifact()))
                .contains("missing: reject")
                .doesNotContain("missing: learned");
        assertThat(pdOfGap(fromColumn("", CompileOptions.builder().rejectMissing(false))))
                .isCloseTo(0.2, within(0.02));
    }

    @Test
    void aFewRowsOfATeachersColumnShowItsGap() throws IOException {
        assertThat(pdOfGap(fromColumn(",own,0.9\n,own,0.9\n", CompileOptions.builder())))
                .isCloseTo(0.9, within(0.02));
        assertThat(fromColumn(",own,0.2\n", CompileOptions.builder()).artifact().featureNames())
                .containsExactly("x");
    }

    @Test
    void aStatedTreatmentWins() throws IOException {
        ColumnRecipe worst = ColumnRecipe.builder().missing(GapTreatment.WORST).build();
        Compilation compiled = compile(NO_GAPS, options(cut("5", GAP_RIGHT)).column("x", worst));
        assertThat(pdOfGap(compiled)).isCloseTo(0.731, within(0.02));
    }

    /** A gap goes right, with the labels that are not in the set. Most rows are "own". */
    @Test
    void aCategorysGapIsComparedWithItsBaselineLabel() throws IOException {
        assertThat(required(compile(NO_GAPS, options(set(0b001))))).containsExactly("home");
        assertThat(required(compile(NO_GAPS, options(set(0b010))))).isEmpty();
    }

    /** The labels in the set go left, and the bits are those of own, rent and boat. */
    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0", "3, 0", "4, 0", "5, 0", "6, 0", "1, 3", "4, 3", "6, 3", "6, 40"})
    void everyDeclaredLabelGetsItsRouteHoweverRare(int codes, int boats) throws IOException {
        String rows = "1,own\n1,rent\n7,own\n7,rent\n".repeat(100) + "1,boat\n".repeat(boats);
        Compilation compiled = compile(rows, options(cut("5", GAP_LEFT), set(codes)));
        List<String> labels = List.of("own", "rent", "boat");
        for (int code = 0; code < labels.size(); code++) {
            double margin = -1 + ((codes >> code & 1) == 1 ? -1 : 1);
            assertThat(pd(compiled, "1", labels.get(code)))
                    .as(labels.get(code))
                    .isCloseTo(1 / (1 + Math.exp(-margin)), within(0.02));
        }
    }

    private static double pdOfGap(Compilation compiled) {
        return pd(compiled, "", "own");
    }

    private static double pd(Compilation compiled, String x, String home) {
        return Decider.of(compiled.artifact())
                .score(Row.of(Map.of("x", x, "home", home)))
                .pd();
    }

    private Compilation fromColumn(String moreRows, CompileOptions.Builder options) throws IOException {
        String rows = "1,own,0.2\n2,own,0.2\n2,own,0.2\n7,own,0.6\n".repeat(100) + moreRows;
        Path table = Files.writeString(folder.resolve("rows.csv"), "x,home,pd\n" + rows);
        return ArtifactCompiler.compile(
                TableSource.of(table), options.teacherColumn("pd").threads(1).build());
    }

    private static List<String> required(Compilation compiled) {
        return compiled.artifact().inputs().stream()
                .filter(InputColumn::required)
                .map(InputColumn::name)
                .toList();
    }

    private static List<String> departures(Compilation compiled) {
        return compiled.warnings().stream()
                .filter(warning -> warning.contains("another score"))
                .toList();
    }

    private static String cut(String threshold, int decisionType) {
        return "num_cat=0\nsplit_feature=0\nthreshold=" + threshold + "\ndecision_type=" + decisionType;
    }

    private static String set(int codes) {
        return "num_cat=1\nsplit_feature=1\nthreshold=0\ndecision_type=1\ncat_boundaries=0 1\ncat_threshold=" + codes;
    }

    private CompileOptions.Builder options(String... splits) throws IOException {
        StringBuilder text = new StringBuilder("""
                tree
                num_class=1
                objective=binary sigmoid:1
                max_feature_idx=1
                feature_names=x home
                feature_infos=[0:9] 0:1:2
                """);
        for (int tree = 0; tree < splits.length; tree++) {
            text.append("Tree=" + tree + "\nnum_leaves=2\n" + splits[tree])
                    .append("\nleft_child=-1\nright_child=-2\nleaf_value=-1 1\n");
        }
        text.append("end of trees\nend of parameters\npandas_categorical:[[\"own\",\"rent\",\"boat\"]]\n");
        return CompileOptions.builder()
                .model(Files.writeString(folder.resolve("model.txt"), text))
                .mode(CompileMode.DISTILL)
                .threads(1);
    }

    private Compilation compile(String rows, CompileOptions.Builder options) throws IOException {
        Path table = Files.writeString(folder.resolve("rows.csv"), "x,home\n" + rows);
        return ArtifactCompiler.compile(TableSource.of(table), options.build());
    }
}
