package dev.compileml4j.compiler.bands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.compiler.BandMethod;
import dev.compileml4j.compiler.bands.BandSearch.Banding;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BandingTest {
    private static final double[] PLATEAUS = {0.02, 0.07, 0.15, 0.3, 0.55};

    @ParameterizedTest
    @EnumSource(names = {"SEMANTIC", "GOVERNANCE"})
    void fivePlateausGiveFiveBands(BandMethod method) {
        for (int seed = 0; seed < 20; seed++) {
            List<Integer> cuts = band(method, sample(seed, 20_000, r -> r.nextInt(1000), s -> PLATEAUS[s / 200]))
                    .cuts();
            assertThat(cuts).as("seed %d", seed).hasSize(4);
            for (int cut = 0; cut < 4; cut++) {
                assertThat(cuts.get(cut)).isCloseTo(200 * (cut + 1), within(25));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SEMANTIC", "GOVERNANCE"})
    void noiseGivesOneBandAndSaysWhy(BandMethod method) {
        for (int seed = 0; seed < 20; seed++) {
            double rate = seed % 2 == 0 ? 0.01 : 0.3;
            Banding banding = band(method, sample(seed, 10_000, r -> r.nextInt(1001), s -> rate));
            assertThat(banding.cuts()).as("seed %d", seed).isEmpty();
            assertThat(banding.shortfall().orElseThrow()).contains("1 band instead of 10", "chance");
        }
    }

    @Test
    void quantileBandsHoldEqualShares() {
        ScoreHistogram scores = histogram(IntStream.range(0, 1000).toArray(), new double[1000]);
        assertThat(band(BandMethod.QUANTILE, scores).cuts())
                .containsExactly(100, 200, 300, 400, 500, 600, 700, 800, 900);
    }

    @Test
    void aBlockOfTiesCostsOneBand() {
        int[] scores =
                IntStream.range(0, 3000).map(row -> row < 900 ? row + 1 : 0).toArray();
        assertThat(band(BandMethod.QUANTILE, histogram(scores, new double[3000]))
                        .cuts())
                .containsExactly(1, 101, 201, 301, 401, 501, 601, 701, 801);
    }

    @Test
    void fewScoresGiveFewerBandsAndSaySo() {
        Banding banding = band(BandMethod.MONOTONE, sample(1, 5000, r -> 300 * r.nextInt(3), s -> 0.1 + s / 1000.0));
        assertThat(banding.cuts()).containsExactly(151, 451);
        assertThat(banding.shortfall()).contains("3 bands instead of 10: the rows have only 3 different scores.");
    }

    @ParameterizedTest
    @EnumSource(names = {"MONOTONE", "SEMANTIC", "GOVERNANCE"})
    void bandsAreOccupiedAndRiseEvenAtOnePercent(BandMethod method) {
        for (int seed = 0; seed < 50; seed++) {
            int spread = 2 + seed * 20;
            ScoreHistogram scores = sample(seed, 4000, r -> r.nextInt(spread), s -> 0.02 * s / spread);
            List<Integer> cuts = band(method, scores).cuts();
            assertThat(cuts).isSorted().doesNotHaveDuplicates();
            for (int cut = 0; cut < cuts.size(); cut++) {
                assertThat(scores.band(cuts, cut).weight()).isPositive();
                assertThat(scores.band(cuts, cut + 1).badRate())
                        .isGreaterThan(scores.band(cuts, cut).badRate());
            }
        }
    }

    @Test
    void governanceKeepsTheMinimumSize() {
        ScoreHistogram scores = sample(3, 50_000, r -> r.nextInt(1000), s -> s < 990 ? s / 5000.0 : 0.95);
        List<Integer> cuts =
                new BandSearch(10, 0.1, scores, scores).governance().cuts();
        assertThat(cuts).isNotEmpty();
        for (int band = 0; band <= cuts.size(); band++) {
            assertThat(scores.band(cuts, band).weight()).isGreaterThanOrEqualTo(5000);
        }
    }

    @Test
    void giniLostIsCountedByPairs() {
        // Of the four bad-good pairs the score orders all, and the bands tie one.
        ScoreHistogram scores = histogram(new int[] {1, 2, 3, 4}, new double[] {0, 0, 1, 1});
        assertThat(scores.giniLost(List.of(3))).isZero();
        assertThat(scores.giniLost(List.of(2))).isEqualTo(0.5);
        assertThat(scores.giniLost(List.of())).isEqualTo(1);
    }

    @Test
    void rankMatchingKeepsOrderAndTies() {
        assertThat(RankMatching.match(new double[] {0.3, -1, 0.3, 0.3, 7}, new int[] {50, 10, 20, 30, 40}))
                .containsExactly(30, 10, 30, 30, 50);
    }

    private static Banding band(BandMethod method, ScoreHistogram scores) {
        BandSearch search = new BandSearch(10, 0.02, scores, scores);
        return switch (method) {
            case QUANTILE -> search.quantile();
            case MONOTONE -> search.monotone();
            case SEMANTIC -> search.semantic();
            case GOVERNANCE -> search.governance();
        };
    }

    private static ScoreHistogram sample(long seed, int rows, ToIntFunction<Random> score, IntToDoubleFunction rate) {
        Random random = new Random(seed);
        int[] scores =
                IntStream.range(0, rows).map(row -> score.applyAsInt(random)).toArray();
        return histogram(
                scores,
                Arrays.stream(scores)
                        .mapToDouble(s -> random.nextDouble() < rate.applyAsDouble(s) ? 1 : 0)
                        .toArray());
    }

    private static ScoreHistogram histogram(int[] scores, double[] outcomes) {
        double[] weights = new double[scores.length];
        Arrays.fill(weights, 1);
        return new ScoreHistogram(1000, scores, outcomes, weights, Sampling.independent(scores.length));
    }
}
