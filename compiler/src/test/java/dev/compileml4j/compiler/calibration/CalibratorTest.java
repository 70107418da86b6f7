package dev.compileml4j.compiler.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CalibratorTest {
    private static final long MICRO = 1_000_000;

    @Test
    void recoversALatentInLogOdds() {
        assertThat(meanRelativeError(CalibratorTest::bell, x -> Logistic.probability(12 * x - 7), 20_000))
                .isLessThan(0.05);
    }

    @Test
    void recoversALatentThatIsAProbability() {
        assertThat(meanRelativeError(r -> Logistic.probability(r.nextGaussian() * 1.3 - 2), x -> x, 20_000))
                .isLessThan(0.05);
    }

    @Test
    void followsARealBend() {
        DoubleUnaryOperator truth = x -> Logistic.probability(-3 + 2 * x + 25 * Math.max(0, x - 0.45));
        assertThat(meanRelativeError(CalibratorTest::bell, truth, 50_000)).isLessThan(0.07);
    }

    @Test
    void staysCloseOnASmallSample() {
        assertThat(meanRelativeError(CalibratorTest::bell, x -> Logistic.probability(12 * x - 6), 500))
                .isLessThan(0.17);
    }

    @Test
    void weightsCount() {
        Calibration table = Calibrator.fit(
                new long[2000],
                IntStream.range(0, 2000).mapToDouble(row -> row % 2).toArray(),
                IntStream.range(0, 2000)
                        .mapToDouble(row -> row % 2 == 0 ? 9 : 1)
                        .toArray(),
                Sampling.independent(2000),
                MICRO);
        assertThat(pd(table, 0.5)).isCloseTo(0.1, within(0.002));
    }

    @Test
    void anySampleGivesARisingTableStrictlyInsideZeroAndOne() {
        Random random = new Random(7);
        for (int trial = 0; trial < 150; trial++) {
            int rows = 1 + random.nextInt(300);
            int levels = 1 + random.nextInt(trial % 2 == 0 ? 4 : 1000);
            long step = trial % 3 == 0 ? 1 : MICRO / levels;
            long[] latent =
                    random.longs(rows, 0, levels + 1).map(level -> level * step).toArray();
            double slope = (trial % 5 - 1) * 10.0 / (levels * step);
            double[] outcomes = Arrays.stream(latent)
                    .mapToDouble(x -> slope * (x - levels * step / 2.0) + random.nextGaussian() > 0 ? 1 : 0)
                    .toArray();
            Calibration table = Calibrator.fit(
                    latent, outcomes, random.doubles(rows, 0.1, 5).toArray(), Sampling.independent(rows), MICRO);
            assertThat(table.fMicro()).isSorted().doesNotHaveDuplicates().hasSizeLessThan(200);
            assertThat(table.pdPpm()).isSorted().allMatch(ppm -> ppm > 0 && ppm < 1_000_000);
        }
    }

    @Test
    void theTableFollowsItsCurve() {
        DoubleUnaryOperator curve = x -> Logistic.probability(16 * x - 9);
        Calibration table = PdTable.of(curve, MICRO);
        for (double x = 0; x <= 1; x += 0.001) {
            double wanted = curve.applyAsDouble(x);
            assertThat(pd(table, x)).isCloseTo(wanted, within(2e-6 + 0.0055 * wanted));
        }
    }

    /** Over five samples, against the true probabilities of fresh rows. */
    private static double meanRelativeError(ToDoubleFunction<Random> score, DoubleUnaryOperator truth, int rows) {
        double error = 0;
        for (int seed = 0; seed < 5; seed++) {
            Random random = new Random(seed);
            long[] latent = IntStream.range(0, rows)
                    .mapToLong(row -> Math.round(score.applyAsDouble(random) * MICRO))
                    .toArray();
            double[] outcomes = Arrays.stream(latent)
                    .mapToDouble(x -> random.nextDouble() < truth.applyAsDouble((double) x / MICRO) ? 1 : 0)
                    .toArray();
            Calibration table = Calibrator.fit(
                    latent,
                    outcomes,
                    Arrays.stream(outcomes).map(y -> 1).toArray(),
                    Sampling.independent(latent.length),
                    MICRO);
            for (int fresh = 0; fresh < 2000; fresh++) {
                double x = score.applyAsDouble(random);
                error += Math.abs(pd(table, x) / truth.applyAsDouble(x) - 1) / 10_000;
            }
        }
        return error;
    }

    private static double pd(Calibration table, double latent) {
        int high = 1;
        while (high < table.fMicro().size() - 1 && table.fMicro().get(high) <= latent * MICRO) {
            high++;
        }
        long from = table.fMicro().get(high - 1);
        double along = (latent * MICRO - from) / (table.fMicro().get(high) - from);
        return (table.pdPpm().get(high - 1) * (1 - along) + table.pdPpm().get(high) * along) / 1e6;
    }

    private static double bell(Random random) {
        return Math.min(1, Math.max(0, 0.4 + 0.1 * random.nextGaussian()));
    }
}
