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
        counts.add(0, 100_000, RowOutcome.GOOD);
        counts.add(0, 300_000, RowOutcome.GOOD);
        counts.add(2, 900_000, RowOutcome.BAD);
        counts.add(2, 800_000, RowOutcome.BAD);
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
        counts.add(0, 100_000, RowOutcome.GOOD);
        BandCounts more = new BandCounts(List.of("A", "B"));
        more.add(0, 300_000, RowOutcome.UNKNOWN);
        more.add(1, 800_000, RowOutcome.BAD);
        counts.merge(more);

        assertThat(counts.rowsByBand()).containsExactly(2, 1);
        assertThat(counts.meanPd(0)).isCloseTo(0.2, within(1e-15));
        assertThat(counts.meanPd()).isCloseTo(0.4, within(1e-15));
        assertThat(counts.gini()).isEqualTo(1);
        assertThat(counts.calibration().orElseThrow().bands())
                .containsExactly(new Band(0, "A", 1, 0, 0.1), new Band(1, "B", 1, 1, 0.8));
    }

    @Test
    void squaredErrorsMayExceedALong() {
        BandCounts counts = new BandCounts(List.of("A"));
        for (int row = 0; row < 20_000_000; row++) {
            counts.add(0, 0, RowOutcome.BAD);
        }
        assertThat(counts.calibration().orElseThrow().brier()).isEqualTo(1);
    }
}
