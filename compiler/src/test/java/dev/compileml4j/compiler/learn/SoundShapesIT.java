package dev.compileml4j.compiler.learn;

import static dev.compileml4j.compiler.learn.Sample.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.stats.binning.Thresholds;
import dev.compileml4j.stats.ranking.ChanceGini;
import dev.compileml4j.stats.sample.Column;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds of every trained model unless the modeller says otherwise. */
class SoundShapesIT {
    /** Correlated and skewed columns with an interaction, so that some bins and cells would be nearly empty. */
    private static Sample lopsided(int rows, long seed) {
        Sample sample = new Sample(rows, seed);
        double[] a = sample.normal("a");
        double[] b = sample.numbers("b", row -> 0.8 * a[row] + 0.6 * sample.random.nextGaussian());
        double[] count = sample.numbers("count", row -> Math.floor(Math.exp(sample.random.nextGaussian())));
        int[] kind = sample.text("kind", 5);
        return sample.outcomes(
                row -> a[row] + (a[row] > 0 && b[row] > 0 ? 1.5 : 0) + 0.3 * count[row] * (kind[row] % 2) - 2);
    }

    private static long turns(MainEffect effect) {
        double[] slopes = IntStream.range(1, effect.bins())
                .mapToDouble(bin -> Math.signum(effect.value(bin) - effect.value(bin - 1)))
                .filter(slope -> slope != 0)
                .toArray();
        return IntStream.range(1, slopes.length)
                .filter(at -> slopes[at] != slopes[at - 1])
                .count();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMonotoneTruthGivesAMonotoneScoreForEveryRow(boolean scorecard) {
        Sample sample = lopsided(5000, 1);
        LearnedModel learned = sample.learn(options().scorecard(scorecard));
        TreeEnsemble trees = learned.trees();

        assertThat(learned.model().pairs()).isNotEmpty();
        for (int feature = 0; feature < 3; feature++) {
            assertThat(learned.model().mains().get(feature).direction()).isEqualTo(1);
            for (double[] row : sample.features(learned).subList(0, 500)) {
                double[] higher = row.clone();
                higher[feature] += 2 * sample.random.nextDouble();
                assertThat(trees.predict(higher)).isGreaterThanOrEqualTo(trees.predict(row));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClearValleyTurnsOnceAndNoMore(boolean scorecard) {
        Sample sample = new Sample(5000, 2);
        double[] age = sample.normal("age");
        double[] debt = sample.normal("debt");
        LearnedModel learned = sample.outcomes(row -> 0.5 * age[row] * age[row] - 0.5 * debt[row] - 1.5)
                .learn(options().depth(1).scorecard(scorecard));

        assertThat(turns(Sample.effect(learned, "age"))).isEqualTo(1);
        assertThat(Sample.effect(learned, "age").direction()).isZero();
        assertThat(Sample.effect(learned, "debt").direction()).isEqualTo(-1);
    }

    @Test
    void singleAmountsThatDifferFromTheirNeighboursAreFound() {
        Sample sample = new Sample(8000, 3);
        double[] amount = sample.numbers("amount", row -> row % 2 == 0 ? 0 : 1 + sample.random.nextInt(60));
        LearnedModel learned =
                sample.outcomes(row -> amount[row] % 7 == 3 ? 2 : -2).learn(options());

        assertThat(sample.meanError(learned)).isLessThan(0.2);
    }

    @Test
    void aDirectionThatNoiseSuggestsDoesNotFlatterTheFolds() {
        Sample sample = new Sample(600, 4);
        IntStream.range(0, 80).forEach(column -> sample.normal("noise" + column));
        LearnedModel learned = sample.outcomes(row -> 0).learn(options().depth(1));

        assertThat(LearnerTest.outOfFoldGini(sample, learned)).isLessThan(ChanceGini.bound(300, 300));
    }

    @ParameterizedTest
    @CsvSource({"false, 0, 20", "true, 0, 50", "false, 200, 200", "true, 200, 200"})
    void noBinOrCellRestsOnFewRows(boolean scorecard, int stated, int least) {
        Sample sample = lopsided(5000, 5);
        TestOptions options = options().scorecard(scorecard);
        LearnedModel learned = sample.learn(stated == 0 ? options : options.minBinRows(stated));
        List<double[]> rows = sample.features(learned);

        assertThat(learned.model().pairs()).isNotEmpty();
        for (int feature = 0; feature < learned.model().mains().size(); feature++) {
            MainEffect effect = learned.model().mains().get(feature);
            int[] counts = new int[effect.bins()];
            for (double[] row : rows) {
                counts[effect.binOf(row[feature])]++;
            }
            assertThat(Arrays.stream(counts)).allMatch(count -> count >= least);
        }
        for (PairEffect pair : learned.model().pairs()) {
            int[][] counts = new int[pair.rowCuts().length + 1][pair.columnCuts().length + 1];
            rows.forEach(row -> counts[Thresholds.binOf(pair.rowCuts(), row[pair.first()])][
                    Thresholds.binOf(pair.columnCuts(), row[pair.second()])]++);
            assertThat(Arrays.stream(counts).flatMapToInt(Arrays::stream)).allMatch(count -> count >= least);
        }
    }

    @Test
    void aFewGapsEarnNoFlagHoweverBad() {
        Sample sample = new Sample(3000, 6);
        double[] a = sample.numbers("a", row -> row < 15 ? Double.NaN : sample.random.nextGaussian());
        sample.outcomes(row -> row < 15 ? 9 : a[row] - 3);

        assertThat(sample.learn(options()).features().names()).containsExactly("a");
        assertThat(sample.learn(options().minBinRows(15)).features().names()).containsExactly("a", "a_missing");
    }

    @ParameterizedTest
    @CsvSource({"false, 2", "true, 2", "false, 3"})
    void theOrderAndLetterCaseOfTheColumnsChangeNoBit(boolean scorecard, int depth) {
        Sample sample = lopsided(2000, 7);
        TestOptions options = options().scorecard(scorecard).depth(depth);
        LearnedModel learned = sample.learn(options);
        double[] scores = sample.predict(learned);

        Collections.reverse(sample.columns);
        sample.columns.set(1, new Column.Numbers("COUNT", ((Column.Numbers) sample.columns.get(1)).values()));
        LearnedModel reversed = sample.learn(options);
        assertThat(reversed.features().names()).containsExactly("kind_code", "COUNT", "b", "a");
        assertThat(reversed.outOfFoldLogOdds()).isEqualTo(learned.outOfFoldLogOdds());
        // The trees are added in another order, which in the artifact's integers changes nothing.
        assertThat(sample.predict(reversed)).containsExactly(scores, within(1e-12));
    }
}
