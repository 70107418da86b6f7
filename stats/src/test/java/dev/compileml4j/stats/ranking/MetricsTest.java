package dev.compileml4j.stats.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.stats.logistic.Logistic;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** Every expected value is worked out by hand. */
class MetricsTest {
    private static final Offset<Double> ROUNDING = within(1e-12);

    private static double[] of(double... values) {
        return values;
    }

    @Test
    void aTieCountsHalf() {
        // The bad row at 2 beats one good row and ties one; the one at 4 beats all three: 4.5 of 6 pairs.
        Discrimination figures = Discrimination.of(of(4, 2, 1, 2, 3), of(1, 1, 0, 0, 0));
        assertThat(figures.auc()).isCloseTo(0.75, ROUNDING);
        assertThat(figures.gini()).isCloseTo(0.5, ROUNDING);
        // At or below 3 lie all the good rows and half of the bad ones.
        assertThat(figures.ks()).isCloseTo(0.5, ROUNDING);
    }

    @Test
    void aBackwardScoreHasANegativeGini() {
        assertThat(Discrimination.of(of(1, 2), of(1, 0))).isEqualTo(new Discrimination(0, 1));
    }

    @Test
    void bothZerosAreOneScore() {
        assertThat(Discrimination.of(of(-0.0, 0.0), of(0, 1))).isEqualTo(new Discrimination(0.5, 0));
    }

    @Test
    void weightsMultiplyPairs() {
        // The bad rows win 2 x 3 and 1 x (3 + 4), of 3 x 7.
        Discrimination figures = Discrimination.of(of(1, 2, 3, 4), of(0, 1, 0, 1), of(3, 2, 4, 1));
        assertThat(figures.auc()).isCloseTo(13.0 / 21, ROUNDING);
        assertThat(figures.ks()).isCloseTo(3.0 / 7, ROUNDING);
    }

    @Test
    void aProbabilityIsPartlyBadAndPartlyGood() {
        // 0.8 x 0.8 wins, and half of two ties of 0.2 x 0.8.
        assertThat(Discrimination.of(of(1, 2), of(0.2, 0.8)).auc()).isCloseTo(0.8, ROUNDING);
    }

    @Test
    void oneClassHasNoGiniAndNanHasNoRank() {
        assertThat(Discrimination.of(of(1, 2), of(1, 1)).gini()).isNaN();
        assertThatIllegalArgumentException().isThrownBy(() -> Discrimination.of(of(1, Double.NaN), of(0, 1)));
    }

    @Test
    void theCurveRunsFromTheHighestScoreByWeight() {
        Ranking ranking = Ranking.of(of(4, 2, 1, 2, 3), of(1, 1, 0, 0, 0), of(3, 3, 2, 2, 2))
                .orElseThrow();

        assertThat(ranking.figures()).isEqualTo(new Discrimination(0.75, 0.5));
        assertThat(ranking.curve())
                .containsExactly(
                        new Ranking.Point(0, 0),
                        new Ranking.Point(0, 0.5),
                        new Ranking.Point(1 / 3.0, 0.5),
                        new Ranking.Point(2 / 3.0, 1),
                        new Ranking.Point(1, 1));
        assertThat(Ranking.of(of(1, 2), of(1, 1), of(1, 1))).isEmpty();
    }

    @Test
    void theChanceBoundIsTwoStandardErrors() {
        // U has variance 4 x 7 x 12 / 12 = 28, and Gini is 2U / 28 - 1.
        assertThat(ChanceGini.bound(4, 7)).isCloseTo(2 * 2 * Math.sqrt(28) / 28, ROUNDING);
    }

    @Test
    void theMedianFollowsTheWeights() {
        assertThat(Median.of(of(9, 1, 4), of(1, 1, 1))).isEqualTo(4);
        assertThat(Median.of(of(9, 1, 4, 2), of(1, 1, 1, 1))).isEqualTo(3);
        assertThat(Median.of(of(9, 1, 4), of(5, 1, 1))).isEqualTo(9);
    }

    @Test
    void theMedianLeavesOutWhatIsNoQuantity() {
        assertThat(Median.of(of(Double.NaN, Double.POSITIVE_INFINITY, 7, 2), of(1, 1, 0, 1)))
                .isEqualTo(2);
        assertThat(Median.of(of(Double.NaN), of(1))).isZero();
    }

    @Test
    void distinctValuesKnowTheirRowsAndRanks() {
        DistinctValues distinct = new DistinctValues(DoubleStream.of(5, -0.0, 5, 0, 5, 9));

        assertThat(IntStream.range(0, distinct.size()).mapToDouble(distinct::value))
                .containsExactly(0.0, 5.0, 9.0);
        assertThat(IntStream.range(0, 3).map(distinct::rows)).containsExactly(2, 3, 1);
        assertThat(IntStream.range(0, 3).mapToDouble(distinct::meanRank)).containsExactly(0.5, 3.0, 5.0);
        assertThat(DoubleStream.of(-1, -0.0, 5, 6, 10).mapToInt(distinct::indexOf))
                .containsExactly(0, 0, 1, 2, 3);
        assertThat(new DistinctValues(DoubleStream.empty()).size()).isZero();
    }

    @Test
    void spearmanSharesTiedRanks() {
        // Centred ranks -1.5, 0, 0, 1.5 against -1.5, 0.5, -0.5, 1.5.
        assertThat(RankCorrelation.spearman(of(1, 5, 5, 90), of(1, 3, 2, 4), of(1, 1, 1, 1)))
                .isCloseTo(4.5 / Math.sqrt(4.5 * 5), ROUNDING);
        assertThat(RankCorrelation.spearman(of(1, 1), of(1, 2), of(1, 1))).isNaN();
        // As the rows 1, 2, 2, 3 against 2, 1, 1, 3, whose centred ranks give 1.5 / 4.5.
        assertThat(RankCorrelation.spearman(of(1, 2, 3, 4), of(2, 1, 3, 0), of(1, 2, 1, 0)))
                .isCloseTo(1 / 3.0, ROUNDING);
    }

    @Test
    void logOddsAndProbabilitiesConvert() {
        assertThat(Logistic.logOdds(0.75)).isCloseTo(Math.log(3), ROUNDING);
        assertThat(Logistic.probability(-Math.log(4))).isCloseTo(0.2, ROUNDING);
    }
}
