package dev.compileml4j.governance;

import static dev.compileml4j.governance.PlantedBook.HEADER;
import static dev.compileml4j.governance.PlantedBook.draw;
import static dev.compileml4j.governance.PlantedBook.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.PlantedBook.Applicant;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.monitor.Stability;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.LiteralDecision;
import dev.compileml4j.testkit.LiteralRuntime;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MonitorTest {
    private static final Artifact ARTIFACT = PlantedBook.artifact();
    private static final Monitor MONITOR = Monitor.builder().outcomeColumn("y").build();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1_000, 200_000})
    void aPlantedShiftIsAttributedToItsFeature(int rows) throws IOException {
        List<Applicant> before = draw(rows, "a", 0, 1, 1);
        List<Applicant> after = draw(rows - 7, "a", 1, 1.5, 2);
        DriftResult result = (DriftResult) MONITOR.compare(ARTIFACT, table(folder, before), table(folder, after));
        PopulationShift drift = result.shift();

        ScoreGap shift = drift.whole().scoreShift().orElseThrow();
        ScoreGap.Part main = shift.features().get(0);
        assertThat(main.feature()).isEqualTo("debt");
        assertThat(main.amount().points()).isGreaterThan(0.85 * shift.total().points());
        assertThat(main.amount().microNumerator()).isEqualTo(cross(after, before, row -> 2000L * row.debtPoints()));
        assertThat(shift.total().microNumerator()).isEqualTo(cross(after, before, row -> 2000L * row.points()));
        assertThat(shift.denominator()).isEqualTo(2L * before.size() * after.size());
        assertThat(shift.residual().microNumerator()).isZero();
        assertThat(shift.total().points())
                .isCloseTo(drift.current().meanPoints() - drift.reference().meanPoints(), within(1e-9));

        assertThat(result.shiftPoints()).isCloseTo(meanPoints(after) - meanPoints(before), within(1e-9));
        assertThat(result.featureShiftPoints().entrySet())
                .first()
                .isEqualTo(Map.entry("debt", main.amount().points()));

        assertThat(result.bandPsi()).isGreaterThan(0.25);
        assertThat(drift.whole().bands().bins().get(3).currentRows())
                .isEqualTo(after.stream().filter(row -> row.points() >= 500).count());
        assertThat(result.featurePsi().entrySet())
                .filteredOn(feature -> feature.getValue() > 0.1)
                .extracting(Map.Entry::getKey)
                .containsExactly("debt");
        // A standard normal is under -1 in 15.87% of draws.
        assertThat(drift.baselineRanks().get(0).current().orElseThrow())
                .isCloseTo(0.1587, within(1.5 / Math.sqrt(rows)));
        CalibrationSummary calibration = drift.current().calibration().orElseThrow();
        assertThat(calibration.observed().lower()).isGreaterThan(calibration.predicted());
    }

    @ParameterizedTest
    @ValueSource(ints = {1_000, 200_000})
    void twoSamplesOfOnePopulationShowNoShift(int rows) throws IOException {
        PopulationShift drift =
                compare(table(folder, draw(rows, "a", 0, 1, 3)), table(folder, draw(rows, "a", 0, 1, 4)));
        // Three times the 5% level is beyond chance, however many features are looked at.
        assertThat(drift.whole().bands().psi())
                .isLessThan(3 * drift.whole().bands().chancePsi());
        assertThat(drift.whole().features())
                .allSatisfy(feature -> assertThat(feature.stability().psi())
                        .isLessThan(Math.min(0.1, 3 * feature.stability().chancePsi())));
        assertThat(drift.whole().scoreShift().orElseThrow().total().points())
                .isCloseTo(0, within(700 / Math.sqrt(rows)));
        CalibrationSummary calibration = drift.current().calibration().orElseThrow();
        assertThat(calibration.observed().value()).isCloseTo(calibration.predicted(), within(1.5 / Math.sqrt(rows)));
        assertThat(drift.problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"typical", "depth-3-residual", "sums-beyond-int32", "largest-micro-scale"})
    void theSplitIsThatOfTheLiteralSpecification(String name) throws IOException {
        ConformanceCase conformance = new ConformanceCase(name);
        Artifact artifact = Artifact.load(conformance.artifact());
        List<double[]> rows = conformance.rows();
        List<double[]> some = rows.subList(0, rows.size() / 3);
        ScoreGap shift = ((DriftResult) Monitor.builder()
                        .build()
                        .compare(artifact, TableSource.of(conformance.rowsCsv()), numericTable(artifact, some)))
                .shift()
                .whole()
                .scoreShift()
                .orElseThrow();

        LiteralRuntime literal = new LiteralRuntime(artifact.toJson());
        List<LiteralDecision> before = rows.stream().map(literal::decidePerTree).toList();
        List<LiteralDecision> after = before.subList(0, some.size());
        assertThat(shift.residual().microNumerator())
                .isEqualTo(cross(after, before, LiteralDecision::residualHalfMicro));
        for (ScoreGap.Part part : shift.features()) {
            int feature = artifact.featureNames().indexOf(part.feature());
            assertThat(part.amount().microNumerator())
                    .isEqualTo(cross(after, before, row -> row.halfMicro().get(feature)));
        }
    }

    @Test
    void countsMissingValuesAndUnseenCategories() throws IOException {
        TableSource before = table(folder, HEADER, "-1,0,own,30,a,good", "1,0,rent,40,a,BAD", "1,0,own,50,a,");
        TableSource after = table(folder, "debt,late,home,age", ",0,boat,", "0,0,,", "-2,0,RENT,", "3,0,own,");
        PopulationShift drift = compare(before, after);

        Proportion none = new Proportion(0, 3);
        Proportion one = new Proportion(1, 4);
        PopulationShift.Rates rates = new PopulationShift.Rates(Optional.of(none), one);
        assertThat(drift.inputs().get(2)).isEqualTo(new PopulationShift.Input("home", rates, rates, Optional.empty()));
        assertThat(drift.whole().features().get(2).stability().bins())
                .extracting(Stability.Bin::label)
                .containsExactly("own", "rent", "(missing)");
        assertThat(drift.baselineRanks().get(0).current()).hasValue(0.5);
        assertThat(drift.baselineRanks().get(3).current()).isEmpty();
        assertThat(drift.current().baselineRank()).isEqualTo(0.25);
        assertThat(drift.reference().calibration().orElseThrow().observed().value())
                .isEqualTo(0.5);
        assertThat(drift.current().calibration()).isEmpty();
        assertThat(String.join("\n", MONITOR.compare(ARTIFACT, before, after).warnings()))
                .contains("no column \"y\"", "empty in 1 of 3 rows", "\"boat\"");
    }

    @Test
    void refusesWhatItCannotCompare() throws IOException {
        TableSource sound = table(folder, HEADER, "1,0,own,30,a,0");
        assertThatThrownBy(() -> MONITOR.compare(ARTIFACT, sound, table(folder, HEADER)))
                .hasMessageContaining("no rows");
        assertThatThrownBy(() -> Monitor.builder().outcomeColumn("z").build().compare(ARTIFACT, sound, sound))
                .hasMessageContaining("outcomeColumn()");
        assertThatThrownBy(() ->
                        MONITOR.compare(ARTIFACT, sound, table(folder, HEADER, "1,0,own,30,a,1", "1,0,own,30,a,2")))
                .hasMessageContaining("badValue()");
    }

    @Test
    void threadsDoNotChangeTheResult() throws IOException {
        TableSource before = table(folder, draw(9_000, "a", 0, 1, 5));
        TableSource after = table(folder, draw(9_000, "a", 1, 1, 6));
        assertThat(Monitor.builder().threads(4).build().compare(ARTIFACT, before, after))
                .isEqualTo(Monitor.builder().threads(1).build().compare(ARTIFACT, before, after));
    }

    private static PopulationShift compare(TableSource reference, TableSource current) {
        return ((DriftResult) MONITOR.compare(ARTIFACT, reference, current)).shift();
    }

    private TableSource numericTable(Artifact artifact, List<double[]> rows) throws IOException {
        String[] lines = rows.stream()
                .map(row -> Arrays.stream(row).mapToObj(Double::toString).collect(Collectors.joining(",", "id,", "")))
                .toArray(String[]::new);
        return table(folder, "id," + String.join(",", artifact.featureNames()), lines);
    }

    /** The difference of two means, times the product of their row counts. */
    private static <T> BigInteger cross(List<T> first, List<T> second, ToLongFunction<T> halfMicro) {
        BigInteger firstSum =
                BigInteger.valueOf(first.stream().mapToLong(halfMicro).reduce(0, Math::addExact));
        BigInteger secondSum =
                BigInteger.valueOf(second.stream().mapToLong(halfMicro).reduce(0, Math::addExact));
        return firstSum.multiply(BigInteger.valueOf(second.size()))
                .subtract(secondSum.multiply(BigInteger.valueOf(first.size())));
    }

    private static double meanPoints(List<Applicant> rows) {
        return rows.stream().mapToDouble(Applicant::points).average().orElseThrow();
    }
}
