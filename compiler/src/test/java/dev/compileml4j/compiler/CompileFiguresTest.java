package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.JsonField;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures are counted again from the sealed artifact's own decisions, which the compiler never asks for. */
class CompileFiguresTest {
    private static final double ROUNDING = 1e-9;

    @TempDir
    Path folder;

    @Test
    void aCompilationsFiguresAreThoseOfItsArtifact() {
        SampleTable table = new SampleTable(folder, 600, 1).set("w", CompileFiguresTest::weight);
        Compilation compiled = table.compile(
                SampleTable.options().weightColumn("w").ignore(List.of("kind")).bandEdges(List.of(450, 550, 999)));
        CompileFigures figures = compiled.figures();

        assertMatchesDecisions(compiled, table);
        assertThat(figures.bands().get(3).meanPd()).isNaN();
        assertThat(figures.impacts()).extracting(CompileFigures.Impact::feature).containsExactly("a", "b");
        JsonField metadata = SampleTable.metadata(compiled);
        assertThat(figures.outOfSample().orElseThrow().gini())
                .isCloseTo(metadata.get("out_of_sample").get("gini").number(), within(5e-7));
        assertThat(figures.lift().orElseThrow())
                .isCloseTo(metadata.get("comparison").get("lift").number(), within(5e-7));
        assertThat(figures.retention().orElseThrow())
                .isCloseTo(metadata.get("comparison").get("retention").number(), within(5e-7));
    }

    @Test
    void aRecalibrationsFiguresAreThoseOfTheNewRows() {
        Artifact old = new SampleTable(folder, 400, 2)
                .compile(SampleTable.options().ignore(List.of("kind")))
                .artifact();
        SampleTable fresh = new SampleTable(folder, 500, 3).set("w", CompileFiguresTest::weight);
        Compilation renewed =
                Recalibrator.builder("y").weightColumn("w").build().recalibrate(old, fresh.saved(text -> text));

        assertMatchesDecisions(renewed, fresh);
        assertThat(renewed.figures().outOfSample()).isEmpty();
        assertThat(renewed.figures().lift()).isEmpty();
    }

    private static int weight(int row) {
        return 1 + row % 4;
    }

    private static void assertMatchesDecisions(Compilation compiled, SampleTable table) {
        Decider decider = Decider.of(compiled.artifact());
        List<Score> scores = IntStream.range(0, table.rows)
                .mapToObj(row -> decider.score(new double[] {table.a[row], table.b[row]}))
                .toList();
        CompileFigures figures = compiled.figures();
        assertThat(figures.rows()).isEqualTo(table.rows);
        double total =
                IntStream.range(0, table.rows).map(CompileFiguresTest::weight).sum();
        for (CompileFigures.Band band : figures.bands()) {
            int[] rows = IntStream.range(0, table.rows)
                    .filter(row -> scores.get(row).band().equals(band.label()))
                    .toArray();
            double weight = IntStream.of(rows).map(CompileFiguresTest::weight).sum();
            assertThat(band.rows()).isEqualTo(rows.length);
            assertThat(band.share()).isCloseTo(weight / total, within(ROUNDING));
            assertThat(band.badRate())
                    .isCloseTo(
                            IntStream.of(rows)
                                            .filter(table::isBad)
                                            .map(CompileFiguresTest::weight)
                                            .sum()
                                    / weight,
                            within(ROUNDING));
            assertThat(band.meanPd())
                    .isCloseTo(
                            IntStream.of(rows)
                                            .mapToDouble(row -> weight(row)
                                                    * (scores.get(row).pdPpm() / 1e6))
                                            .sum()
                                    / weight,
                            within(ROUNDING));
        }
        double pairs = 0;
        double lead = 0;
        for (int bad : IntStream.range(0, table.rows).filter(table::isBad).toArray()) {
            for (int good : IntStream.range(0, table.rows)
                    .filter(row -> !table.isBad(row))
                    .toArray()) {
                pairs += weight(bad) * weight(good);
                lead += weight(bad)
                        * weight(good)
                        * Long.signum(
                                scores.get(bad).latentMicro() - scores.get(good).latentMicro());
            }
        }
        assertThat(figures.inSample().orElseThrow().gini()).isCloseTo(lead / pairs, within(ROUNDING));
    }
}
