package dev.compileml4j.compiler.learn;

import static dev.compileml4j.compiler.learn.LearnerTest.outOfFoldGini;
import static dev.compileml4j.compiler.learn.LearnerTest.withPair;
import static dev.compileml4j.compiler.learn.Sample.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.ranking.Discrimination;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checks that train many models, or large ones. */
class LearnerIT {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void threadsChangeNoBit(int depth) {
        Sample sample = withPair(1500, 1);
        assertThat(sample.learn(options().depth(depth).threads(3)))
                .usingRecursiveComparison()
                .isEqualTo(sample.learn(options().depth(depth).threads(1)));
    }

    @Test
    void deepTreesFindWhatPairsCannot() {
        Sample sample = new Sample(4000, 3);
        double[] a = sample.normal("a");
        double[] b = sample.normal("b");
        double[] c = sample.normal("c");
        sample.outcomes(row -> a[row] + (a[row] * b[row] * c[row] > 0 ? 1.5 : -1.5));
        LearnedModel deep = sample.learn(options().depth(5));
        assertThat(deep.trees().depth()).isBetween(3, 5);
        assertThat(outOfFoldGini(sample, deep)).isGreaterThan(outOfFoldGini(sample, sample.learn(options())) + 0.2);
        assertThat(sample.shareOfTrueGini(deep)).isGreaterThan(0.9);
    }

    @Test
    void theOutOfFoldGiniHoldsOnNewRows() {
        Sample sample = withPair(6000, 5);
        Sample fresh = withPair(20_000, 6);
        LearnedModel learned = sample.learn(options());
        assertThat(outOfFoldGini(sample, learned))
                .isCloseTo(
                        Discrimination.of(fresh.predict(learned), fresh.target).gini(), within(0.03));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void keepsToTheMostTrees(int depth) {
        Sample sample = withPair(1500, 7);
        for (int most : new int[] {1, 12}) {
            LearnedModel learned = sample.learn(options().depth(depth).maxTrees(most));
            assertThat(learned.trees().trees()).hasSizeBetween(1, most);
        }
    }

    @Test
    void followsATeacherMoreCloselyThanOutcomes() {
        Sample sample = withPair(3000, 8);
        // So few rows fill only a coarse grid at the usual least size of a cell, whatever the target.
        TestOptions anyCell = options().minBinRows(1);
        double fromOutcomes = sample.meanError(sample.learn(anyCell));
        sample.target = sample.byRow(row -> Logistic.probability(sample.logOdds[row]));
        assertThat(sample.meanError(sample.learn(anyCell))).isLessThan(0.16).isLessThan(0.7 * fromOutcomes);
    }
}
