package dev.compileml4j.governance.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.stats.read.RowOutcome;
import java.util.List;
import org.junit.jupiter.api.Test;

class BandCountsTest {
    @Test
    void matchesAHandCalculation() {
        BandCounts counts = new BandCounts(List.of("A", "B", "C"));
        assertThat(counts.calibration()).isEmpty();
        counts.add(0, 100_000, RowOutcome.GOOD, 1);
        counts.add(0, 300_000, RowOutcome.GOOD, 1);
        counts.add(2, 900_000, RowOutcome.BAD, 1);
        counts.add(2, 800_000, RowOutcome.BAD, 1);
        CalibrationSummary calibration = counts.calibration().orElseThrow();
        assertThat(calibration.brier()).isCloseTo((0.01 + 0.09 + 0.01 + 0.04) / 4, within(1e-15));
        assertThat(calibration.predicted()).isEqualTo(0.525);
        assertThat(calibration.bands())
                .extracting(Band::label, Band::bads, Band::predicted)
                .containsExactly(tuple("A", 0L, 0.2), tuple("C", 2L, 0.85));
    }

    @Test
    void aRowWithoutAnOutcomeCountsOnlyInItsBandsRowsAndPd() {
        BandCounts counts = new BandCounts(List.of("A", "B"));
        counts.add(0, 100_000, RowOutcome.GOOD, 1);
        BandCounts more = new BandCounts(List.of("A", "B"));
        more.add(0, 300_000, RowOutcome.UNKNOWN, 1);
        more.add(1, 800_000, RowOutcome.BAD, 1);
        counts.merge(more);

        assertThat(counts.rowsByBand()).containsExactly(2, 1);
        assertThat(counts.meanPd(0)).isCloseTo(0.2, within(1e-15));
        assertThat(counts.meanPd()).isCloseTo(0.4, within(1e-15));
        assertThat(counts.gini()).isEqualTo(1);
        assertThat(counts.calibration().orElseThrow().bands())
                .extracting(Band::index, Band::label, Band::rows, Band::bads, Band::predicted)
                .containsExactly(tuple(0, "A", 1L, 0L, 0.1), tuple(1, "B", 1L, 1L, 0.8));
    }

    @Test
    void aRowCountsByItsWeightAndOneOfNoWeightNotAtAll() {
        BandCounts counts = new BandCounts(List.of("A", "B"));
        counts.add(0, 100_000, RowOutcome.GOOD, 3);
        counts.add(0, 500_000, RowOutcome.BAD, 0.5);
        counts.add(1, 900_000, RowOutcome.GOOD, 0);

        CalibrationSummary calibration = counts.calibration().orElseThrow();
        assertThat(counts.rowsByBand()).containsExactly(2, 0);
        assertThat(calibration.observed().value()).isCloseTo(0.5 / 3.5, within(1e-15));
        assertThat(calibration.predicted()).isCloseTo(0.55 / 3.5, within(1e-15));
        assertThat(calibration.brier()).isCloseTo((3 * 0.01 + 0.5 * 0.25) / 3.5, within(1e-15));
    }

    @Test
    void squaredErrorsMayExceedALong() {
        BandCounts counts = new BandCounts(List.of("A"));
        for (int row = 0; row < 20_000_000; row++) {
            counts.add(0, 0, RowOutcome.BAD, 1);
        }
        assertThat(counts.calibration().orElseThrow().brier()).isEqualTo(1);
    }
}
