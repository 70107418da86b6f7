package dev.compileml4j.governance.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.List;
import org.junit.jupiter.api.Test;

class CalibrationTiltTest {
    private static Band band(int bads, int goods, double pd, double goodWeight) {
        return new Band(
                0,
                "G",
                new WeightSum(bads, bads, bads),
                new WeightSum(goods, goods * goodWeight, goods * goodWeight * goodWeight),
                pd);
    }

    /** The odds ratio is 27/7, and the bands hold 9 and 21 of the information. The test is Pearson's, which gives 12.5. */
    @Test
    void withEqualPdsItIsTheTestOfATwoByTwoTable() {
        CalibrationTilt tilt = CalibrationTilt.of(List.of(band(10, 90, 0.5, 1), band(30, 70, 0.5, 1)))
                .orElseThrow();

        assertThat(tilt.oddsRatio()).isCloseTo(Math.pow(27.0 / 7, Math.sqrt(0.3 * 0.7)), within(1e-9));
        assertThat(tilt.chance()).isCloseTo(0.000406952, within(1e-9));
    }

    @Test
    void aWrongLevelIsNoTilt() {
        // The odds are 1/9, 1/4 and 1, and those of the PDs are half of that.
        CalibrationTilt tilt = CalibrationTilt.of(
                        List.of(band(10, 30, 1 / 19.0, 3), band(60, 80, 1 / 9.0, 3), band(30, 10, 1 / 3.0, 3)))
                .orElseThrow();

        assertThat(tilt.oddsRatio()).isCloseTo(1, within(1e-9));
        assertThat(tilt.chance()).isCloseTo(1, within(1e-6));
    }
}
