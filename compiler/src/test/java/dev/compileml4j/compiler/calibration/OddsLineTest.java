package dev.compileml4j.compiler.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OddsLineTest {
    private static final int ROWS = 20_000;
    private static final Sampling SAMPLING = Sampling.independent(ROWS);
    private static final double[] EQUAL =
            IntStream.range(0, ROWS).mapToDouble(row -> 1).toArray();

    /** The first half of the rows has one score, and the second half another. */
    private static double[] scores(double first, double second) {
        return IntStream.range(0, ROWS)
                .mapToDouble(row -> row < ROWS / 2 ? first : second)
                .toArray();
    }

    private static double[] outcomes(int firstPercent, int secondPercent) {
        return IntStream.range(0, ROWS)
                .mapToDouble(row -> row % 100 < (row < ROWS / 2 ? firstPercent : secondPercent) ? 1 : 0)
                .toArray();
    }

    @Test
    void passesThroughTheOddsOfTwoGroups() {
        OddsLine line = OddsLine.fit(scores(-1, 3), outcomes(10, 50), EQUAL, SAMPLING);
        assertThat(line.at(-1)).isCloseTo(Math.log(1 / 9.0), within(0.005));
        assertThat(line.at(3)).isCloseTo(0, within(0.005));
    }

    @Test
    void followsTheWeights() {
        double[] outcomes = outcomes(10, 50);
        double[] badCountsThrice =
                Arrays.stream(outcomes).map(bad -> 1 + 2 * bad).toArray();
        OddsLine line = OddsLine.fit(scores(-1, 3), outcomes, badCountsThrice, SAMPLING);
        assertThat(line.at(-1)).isCloseTo(Math.log(3 / 9.0), within(0.005));
        assertThat(line.at(3)).isCloseTo(Math.log(3), within(0.005));
    }

    @Test
    void aFixedSlopeLeavesOnlyTheLevel() {
        OddsLine line = OddsLine.fitIntercept(scores(4, 6), outcomes(40, 60), EQUAL, SAMPLING);
        assertThat(line.slope()).isOne();
        assertThat(line.intercept()).isCloseTo(-5, within(0.001));
    }

    @Test
    void theSlopeStaysPositiveAndFiniteWhateverTheOutcomes() {
        assertThat(OddsLine.fit(scores(-1, 1), outcomes(60, 40), EQUAL, SAMPLING)
                        .slope())
                .isEqualTo(0.05);
        assertThat(OddsLine.fit(scores(-0.1, 0.1), outcomes(0, 100), EQUAL, SAMPLING)
                        .slope())
                .isBetween(19.0, 20.0);
        OddsLine flat = OddsLine.fit(scores(2, 2), outcomes(20, 20), EQUAL, SAMPLING);
        assertThat(flat.slope()).isCloseTo(1, within(1e-6));
        assertThat(flat.at(2)).isCloseTo(Math.log(0.25), within(0.001));
    }
}
