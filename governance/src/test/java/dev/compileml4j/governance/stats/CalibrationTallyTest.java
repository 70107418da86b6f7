package dev.compileml4j.governance.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class CalibrationTallyTest {
    @Test
    void matchesAHandCalculation() {
        CalibrationTally tally = new CalibrationTally(List.of("A", "B", "C"));
        assertThat(tally.result()).isEmpty();
        tally.add(0, 100_000, false);
        tally.add(0, 300_000, false);
        tally.add(2, 900_000, true);
        tally.add(2, 800_000, true);
        Calibration calibration = tally.result().orElseThrow();
        assertThat(calibration.brier()).isCloseTo((0.01 + 0.09 + 0.01 + 0.04) / 4, within(1e-15));
        assertThat(calibration.predicted()).isEqualTo(0.525);
        assertThat(calibration.bands())
                .extracting(BandCalibration::band, BandCalibration::bads, BandCalibration::predicted)
                .containsExactly(tuple("A", 0L, 0.2), tuple("C", 2L, 0.85));
    }

    @Test
    void squaredErrorsMayExceedALong() {
        CalibrationTally tally = new CalibrationTally(List.of("A"));
        for (int row = 0; row < 20_000_000; row++) {
            tally.add(0, 0, true);
        }
        assertThat(tally.result().orElseThrow().brier()).isEqualTo(1);
    }
}
