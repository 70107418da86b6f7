package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Fault;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void aGapThatTheTableHasIsWarnedOfAndNeverRefused() throws IOException {
        Compilation compiled = compile(NO_GAPS + ",own\n", options(cut("5", GAP_RIGHT)));
        assertThat(required(compiled)).isEmpty();
        assertThat(departures(compiled)).singleElement().asString().contains("too few gaps in \"x\"");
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

    @Test
    void labelsThatTheTableLacksAreNamed() throws IOException {
        assertThat(departures(compile(NO_GAPS, options(set(0b110)))))
                .singleElement()
                .asString()
                .contains("labels of \"home\" that no row of the table has: \"boat\".");
        assertThat(departures(compile(NO_GAPS + "1,boat\n".repeat(40), options(set(0b110)))))
                .isEmpty();
    }

    private static double pdOfGap(Compilation compiled) {
        boolean hasHome = compiled.artifact().inputs().size() > 1;
        return Decider.of(compiled.artifact())
                .score(hasHome ? GAP : Row.of(Map.of("x", "")))
                .pd();
    }

    private static List<String> required(Compilation compiled) {
        return compiled.artifact().inputs().stream()
                .filter(InputColumn::required)
                .map(InputColumn::name)
                .toList();
    }

    private static List<String> departures(Compilation compiled) {
        return compiled.warnings().stream()
                .filter(warning -> warning.contains("too few gaps") || warning.contains("knows labels"))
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
