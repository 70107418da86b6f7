package dev.compileml4j.compiler.learn;

import static dev.compileml4j.compiler.learn.Sample.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.stats.ranking.ChanceGini;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LearnerTest {
    static Sample withPair(int rows, long seed) {
        Sample sample = new Sample(rows, seed);
        double[] a = sample.normal("a");
        double[] b = sample.normal("b");
        double[] c = sample.normal("c");
        int[] kind = sample.text("kind", 4);
        return sample.outcomes(row -> a[row] + b[row] * c[row] + 0.3 * kind[row] - 1.5);
    }

    private static Sample pureInteraction(long seed) {
        Sample sample = new Sample(5000, seed);
        sample.normal("idle1");
        double[] a = sample.normal("a");
        sample.normal("idle2");
        double[] b = sample.normal("b");
        return sample.outcomes(row -> 1.5 * a[row] * b[row]);
    }

    @Test
    void theSeedDealsTheFolds() {
        Sample sample = withPair(500, 1);
        assertThat(sample.learn(options().seed(1)).outOfFoldLogOdds())
                .isNotEqualTo(sample.learn(options().seed(2)).outOfFoldLogOdds());
    }

    @Test
    void findsAnInteractionThatHasNoMainEffect() {
        LearnedModel learned = pureInteraction(1).learn(options());
        assertThat(learned.trees().depth()).isEqualTo(2);
        assertThat(pureInteraction(2).shareOfTrueGini(learned)).isGreaterThan(0.95);
        assertThat(outOfFoldGini(pureInteraction(1), learned)).isGreaterThan(0.4);
    }

    @Test
    void findsAnInteractionOfCategoriesBesideStrongMainEffects() {
        Sample sample = new Sample(6000, 13);
        int[] a = sample.text("a", 4);
        int[] b = sample.text("b", 4);
        sample.outcomes(row -> 0.6 * (a[row] + b[row]) + (a[row] == 1 && b[row] == 2 ? -2 : 0) - 2);
        assertThat(sample.meanError(sample.learn(options())))
                .isLessThan(sample.meanError(sample.learn(options().depth(1))) / 2);
    }

    @Test
    void depthOneFitsMainEffectsOnly() {
        LearnedModel learned = withPair(4000, 1).learn(options().depth(1));
        assertThat(learned.trees().depth()).isEqualTo(1);
        assertThat(Sample.at(learned, "a", 1) - Sample.at(learned, "a", -1)).isBetween(1.4, 2.2);
    }

    @Test
    void noiseGivesNoLiftAndAFlatModel() {
        Sample sample = new Sample(4000, 4);
        for (int column = 0; column < 6; column++) {
            sample.normal("number" + column);
            sample.text("text" + column, 4 << column);
        }
        LearnedModel learned = sample.outcomes(row -> -1).learn(options());
        double bad = Arrays.stream(sample.target).sum();
        assertThat(outOfFoldGini(sample, learned)).isLessThan(ChanceGini.bound(bad, sample.rows - bad));
        assertThat(sample.meanError(learned)).isLessThan(0.1);
    }

    @Test
    void separableClassesGiveFiniteScores() {
        Sample sample = new Sample(300, 9);
        double[] a = sample.numbers("a", row -> row % 10);
        LearnedModel learned = sample.outcomes(row -> a[row] > 6 ? 50 : -50).learn(options());
        assertThat(outOfFoldGini(sample, learned)).isEqualTo(1);
        assertThat(Arrays.stream(sample.predict(learned))).allMatch(logOdds -> Math.abs(logOdds) < 20);
    }

    @Test
    void weightsMoveTheOdds() {
        Sample sample = new Sample(4000, 10);
        double[] a = sample.numbers("a", row -> row % 2);
        sample.target = sample.byRow(row -> row / 2 % 2);
        // Half of each group is bad, but the weights make the odds 1 to 1 and 1 to 9.
        double[] weights = sample.byRow(row -> a[row] == 1 && sample.target[row] == 0 ? 9 : 1);
        LearnedModel learned = learn(sample.columns, sample.target, weights);
        assertThat(Sample.at(learned, "a", 0)).isCloseTo(0, within(0.1));
        assertThat(Sample.at(learned, "a", 1)).isCloseTo(-Math.log(9), within(0.1));
    }

    @Test
    void onlyTheRatiosOfWeightsMatter() {
        Sample sample = withPair(800, 11);
        assertThat(learn(sample.columns, sample.target, sample.byRow(row -> 1024.0 * (1 + row % 3))))
                .usingRecursiveComparison()
                .isEqualTo(learn(sample.columns, sample.target, sample.byRow(row -> 1 + row % 3)));
    }

    @Test
    void rowsOfNoWeightChangeNothing() {
        Sample sample = new Sample(1000, 12);
        double[] a = sample.numbers("a", row -> sample.random.nextGaussian() + (row < 800 ? 0 : 3));
        sample.outcomes(row -> row < 800 ? a[row] : -a[row]);
        LearnedModel without = learn(
                List.of(new Column.Numbers("a", Arrays.copyOf(a, 800))),
                Arrays.copyOf(sample.target, 800),
                Arrays.copyOf(sample.byRow(row -> 1), 800));
        LearnedModel with = learn(sample.columns, sample.target, sample.byRow(row -> row < 800 ? 1 : 0));
        assertThat(with.model()).usingRecursiveComparison().isEqualTo(without.model());
        assertThat(with.features().baseline()).isEqualTo(without.features().baseline());
    }

    private static LearnedModel learn(List<Column> columns, double[] target, double[] weights) {
        return Learner.learn(new Dataset(columns, target, weights), options().build());
    }

    static double outOfFoldGini(Sample sample, LearnedModel learned) {
        return Discrimination.of(learned.outOfFoldLogOdds(), sample.target).gini();
    }
}
