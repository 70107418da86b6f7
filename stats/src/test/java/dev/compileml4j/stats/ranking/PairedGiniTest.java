package dev.compileml4j.stats.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairedGiniTest {
    private static final double[] OLD = {1, 2, 2, 3, 5, 4, 6, 3, 5, 7, 8, 2};
    private static final double[] NEW = {2, 1, 3, 3, 2, 6, 4, 5, 7, 6, 9, 4};
    private static final double[] BAD = {0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1};

    /** The figures come from the matrix of all pairs in NumPy, and SciPy's normal distribution. */
    @Test
    void givesDeLongsTestWhateverTheScaleOfTheWeights() {
        for (double weight : new double[] {1, 0.001, 250}) {
            PairedGini found = PairedGini.of(OLD, NEW, BAD, equal(12, weight)).orElseThrow();
            assertThat(found.champion().giniStandardError()).isCloseTo(0.330120571665, within(1e-11));
            assertThat(found.difference().value()).isCloseTo(0.400000000000, within(1e-11));
            assertThat(found.standardError()).isCloseTo(0.279455252402, within(1e-11));
            assertThat(found.difference().lower()).isCloseTo(-0.147722229999, within(1e-11));
            assertThat(found.pValue()).isCloseTo(0.152328163000, within(1e-11));
        }
    }

    @Test
    void wholeWeightsGiveTheEstimateOfRepeatedRows() {
        double[] weights = {2, 1, 0, 3, 1, 1, 4, 1, 2, 0, 1, 5};
        int[] rows = IntStream.range(0, 12)
                .flatMap(row -> IntStream.range(0, (int) weights[row]).map(copy -> row))
                .toArray();
        PairedGini repeated = PairedGini.of(at(OLD, rows), at(NEW, rows), at(BAD, rows), equal(rows.length, 1))
                .orElseThrow();
        assertThat(PairedGini.of(OLD, NEW, BAD, weights)
                        .orElseThrow()
                        .difference()
                        .value())
                .isCloseTo(repeated.difference().value(), within(1e-12));
    }

    /** The AUCs of normal scores that lie 1 and 1.5 deviations apart are Phi(1 / sqrt 2) and Phi(1.5 / sqrt 2). */
    @Test
    void theWeightedIntervalCoversTheTruthNineteenTimesInTwenty() {
        Random random = new Random(15);
        int covered = 0;
        for (int trial = 0; trial < 500; trial++) {
            double[] bad = IntStream.range(0, 300)
                    .mapToDouble(row -> row < 100 ? 1 : 0)
                    .toArray();
            double[] first = new double[300];
            double[] second = new double[300];
            for (int row = 0; row < 300; row++) {
                double common = random.nextGaussian();
                first[row] = bad[row] + common;
                second[row] = 1.5 * bad[row] + 0.8 * common + 0.6 * random.nextGaussian();
            }
            PairedGini found = PairedGini.of(
                            first, second, bad, random.doubles(300, 0.1, 9).toArray())
                    .orElseThrow();
            covered += found.difference().contains(2 * (0.8555778 - 0.7602499)) ? 1 : 0;
        }
        assertThat(covered).isBetween(460, 490);
    }

    @Test
    void equalRankingsDoNotDifferAndFourRowsProveNothing() {
        assertThat(PairedGini.of(OLD, OLD, BAD, equal(12, 1)).orElseThrow().pValue())
                .isEqualTo(1);
        PairedGini few = PairedGini.of(
                        new double[] {4, 3, 2, 1}, new double[] {1, 2, 3, 4}, new double[] {0, 0, 1, 1}, equal(4, 1))
                .orElseThrow();
        assertThat(few.pValue()).isEqualTo(0.5);
        assertThat(few.difference().contains(0)).isTrue();
        assertThat(PairedGini.of(OLD, NEW, new double[12], equal(12, 1))).isEmpty();
    }

    private static double[] equal(int rows, double weight) {
        return IntStream.range(0, rows).mapToDouble(row -> weight).toArray();
    }

    private static double[] at(double[] values, int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
    }
}
