package dev.compileml4j.stats.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankingEstimateTest {
    /** Bad and good scores that are normal and one deviation apart have an AUC of Phi(1 / sqrt 2). */
    private static final double TRUE_GINI = 2 * 0.7602499 - 1;

    @Test
    void aggregatedAndExpandedRowsGiveDeLongsIntervalFromAllPairs() {
        double[] counts = {33, 6, 6, 11, 2, 3, 2, 2, 11, 33};
        double[] scores = {1, 2, 3, 4, 5, 1, 2, 3, 4, 5};
        double[] bad = {0, 0, 0, 0, 0, 1, 1, 1, 1, 1};
        double[] allScores = expanded(scores, counts);
        double[] bads = Arrays.copyOfRange(allScores, 58, 109);
        double[] goods = Arrays.copyOf(allScores, 58);
        double[] ofBads = placements(bads, goods);
        double auc = Arrays.stream(ofBads).average().orElseThrow();
        double error = Math.sqrt(varianceOfMean(ofBads) + varianceOfMean(placements(goods, bads)));
        double reach = 1.959964 * error / (auc * (1 - auc));
        byte[] parts = new byte[10];
        Arrays.fill(parts, (byte) 1);
        Sampling single = Sampling.independent(109);

        Sampling aggregated =
                new Sampling(counts, counts, IntStream.range(0, 10).toArray(), parts);

        for (Interval gini : List.of(
                RankingEstimate.of(allScores, expanded(bad, counts), single.counts(), single)
                        .gini(),
                RankingEstimate.of(scores, bad, counts, aggregated).gini(),
                Ranking.of(allScores, expanded(bad, counts), single.counts())
                        .orElseThrow()
                        .gini())) {
            assertThat(gini.lower()).isCloseTo(Math.tanh((Math.log(auc / (1 - auc)) - reach) / 2), within(1e-6));
            assertThat(gini.upper()).isCloseTo(Math.tanh((Math.log(auc / (1 - auc)) + reach) / 2), within(1e-6));
        }
    }

    /** Rows come in clusters that share their outcome, and a share of their score's variance. */
    @ParameterizedTest
    @CsvSource({"1, 0, false", "1, 0, true", "4, 1, false", "4, 0.6, true"})
    void theIntervalCoversTheTruthNineteenTimesInTwenty(int size, double shared, boolean weighted) {
        Random random = new Random(size);
        int rows = 200 * size;
        int[] cluster = IntStream.range(0, rows).map(row -> row - row % size).toArray();
        double[] ones = Sampling.independent(rows).counts();
        int covered = 0;
        for (int trial = 0; trial < 500; trial++) {
            double[] scores = new double[rows];
            double[] bad = new double[rows];
            double common = 0;
            for (int row = 0; row < rows; row++) {
                common = row == cluster[row] ? random.nextGaussian() : common;
                bad[row] = row < rows / 4 ? 1 : 0;
                scores[row] = bad[row] + Math.sqrt(shared) * common + Math.sqrt(1 - shared) * random.nextGaussian();
            }
            double[] weights = weighted ? random.doubles(rows, 0.1, 9).toArray() : ones;
            Sampling sampling = new Sampling(ones, ones, cluster, new byte[rows]);
            covered += RankingEstimate.of(scores, bad, weights, sampling).gini().contains(TRUE_GINI) ? 1 : 0;
        }
        assertThat(covered).isBetween(460, 490);
    }

    @Test
    void aPerfectRankingOfAFewRowsIsStillInDoubt() {
        Sampling rows = Sampling.independent(4);
        Interval gini = RankingEstimate.of(new double[] {1, 2, 3, 4}, new double[] {0, 0, 1, 1}, rows.counts(), rows)
                .gini();
        assertThat(gini.upper()).isEqualTo(1);
        assertThat(gini.lower()).isCloseTo(2 * Math.sqrt(0.025) - 1, within(1e-9));
    }

    private static double[] expanded(double[] values, double[] counts) {
        return IntStream.range(0, values.length)
                .flatMap(row -> IntStream.range(0, (int) counts[row]).map(copy -> row))
                .mapToDouble(row -> values[row])
                .toArray();
    }

    private static double[] placements(double[] own, double[] others) {
        return Arrays.stream(own)
                .map(score -> Arrays.stream(others)
                        .map(other -> (Math.signum(score - other) + 1) / 2)
                        .average()
                        .orElseThrow())
                .toArray();
    }

    private static double varianceOfMean(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        return Arrays.stream(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / (values.length - 1)
                / values.length;
    }
}
