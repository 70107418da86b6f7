package dev.compileml4j.stats.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.stats.outcomes.OutcomeCounts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The exact tests are worked out by hand. The other values are those of SciPy 1.17.1. */
class SignificanceTest {
    private static OutcomeCounts ofHundred(int bads, double eachWeight) {
        return new OutcomeCounts(100, 100 * eachWeight, 100 * eachWeight * eachWeight, bads * eachWeight);
    }

    @Test
    void fishersTestCountsTheTablesWithAsLargeAFall() {
        assertThat(Significance.chanceOfFall(new Proportion(3, 4), new Proportion(1, 4)))
                .isCloseTo(17 / 70.0, within(1e-12));
        assertThat(Significance.chanceOfFall(new Proportion(4, 4), new Proportion(0, 4)))
                .isCloseTo(1 / 70.0, within(1e-12));
        assertThat(Significance.chanceOfFall(new Proportion(1, 4), new Proportion(2, 8)))
                .isOne();
    }

    @Test
    void theBinomialTestDoublesTheSmallerTail() {
        assertThat(Significance.chanceOfCount(new Proportion(9, 10), 0.5)).isCloseTo(22 / 1024.0, within(1e-12));
        assertThat(Significance.chanceOfCount(new Proportion(0, 3), 0.5)).isCloseTo(2 / 8.0, within(1e-12));
    }

    @Test
    void chiSquaredLimitsAreUpperQuantiles() {
        assertThat(Significance.chiSquaredLimit(1, 0.05)).isCloseTo(3.841459, within(1e-6));
        assertThat(Significance.chiSquaredLimit(9, 0.001)).isCloseTo(27.877165, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1000})
    void heavierWeightsAreNoMoreEvidence(double weight) {
        OutcomeCounts safe = ofHundred(10, weight);

        assertThat(Significance.likelihoodRatio(safe, ofHundred(25, weight))).isCloseTo(8.006952, within(1e-6));
        // Welch's p-values are 0.071 and 0.048.
        assertThat(Significance.welchBelow(safe, ofHundred(19, weight))).isFalse();
        assertThat(Significance.welchBelow(safe, ofHundred(20, weight))).isTrue();
        assertThat(Significance.welchBelow(ofHundred(20, weight), safe)).isFalse();
        // The safe group's interval ends at 0.170, and the others' begin at 0.164 and 0.173.
        assertThat(Significance.jeffreysBelow(safe, ofHundred(24, weight))).isFalse();
        assertThat(Significance.jeffreysBelow(safe, ofHundred(25, weight))).isTrue();
    }

    /** The two-sided points of Student's t, from a published table. */
    @Test
    void anExcessIsJudgedByStudentsT() {
        assertThat(Significance.chanceOfExcess(2 * 2.262157, 2, 10)).isCloseTo(0.05, within(1e-6));
        assertThat(Significance.chanceOfExcess(63.65674, 1, 2)).isCloseTo(0.01, within(1e-6));
        assertThat(Significance.chanceOfExcess(-9, 1, 100)).isEqualTo(1);
        assertThat(Significance.chanceOfExcess(9, 1, 1)).isEqualTo(1);
    }

    @Test
    void equalWeightsAreNoMoreEvidence() {
        Proportion nineOfTen = Proportion.of(new WeightSum(9, 63, 441), new WeightSum(1, 7, 49));
        assertThat(Significance.chanceOfCount(nineOfTen, 0.5)).isCloseTo(22 / 1024.0, within(1e-12));
    }
}
