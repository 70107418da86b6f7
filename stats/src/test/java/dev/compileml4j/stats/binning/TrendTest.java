package dev.compileml4j.stats.binning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendTest {
    /** The textbook formula for isotonic regression: the greatest, over starts, of the least mean over ends. */
    private static double isotonic(double[] values, double[] weights, int bin) {
        return IntStream.rangeClosed(0, bin)
                .mapToDouble(from -> IntStream.range(bin, values.length)
                        .mapToDouble(to -> IntStream.rangeClosed(from, to)
                                        .mapToDouble(at -> weights[at] * values[at])
                                        .sum()
                                / Arrays.stream(weights, from, to + 1).sum())
                        .min()
                        .orElseThrow())
                .max()
                .orElseThrow();
    }

    @Test
    void aRisingCorrectionIsIsotonicRegression() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            double[] values = random.doubles(1 + trial % 9).toArray();
            double[] weights = random.doubles(values.length, 0.1, 5).toArray();
            double[] change = Trend.monotone(1).correction(values, weights);
            for (int bin = 0; bin < values.length; bin++) {
                assertThat(values[bin] + change[bin]).isCloseTo(isotonic(values, weights, bin), within(1e-12));
            }
        }
    }

    @Test
    void oneTurnKeepsTheLargerOfTwoPeaks() {
        double[] values = {0, 2, 0, 9, 1};
        double[] weights = {1, 1, 1, 1, 1};
        assertThat(Trend.withOneTurn(values, weights).correction(values, weights))
                .containsExactly(0, -1, 1, 0, 0);
    }
}
