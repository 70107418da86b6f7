package dev.compileml4j.compiler.learn;

import static dev.compileml4j.compiler.learn.Sample.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.SettingException;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a modeller sets is kept, and the rest is fitted around it. */
class HandSetDesignIT {
    /** At 20 points to double the odds. */
    private static final double POINT = Math.log(2) / 20;

    private static ColumnDesign cuts(List<Double> cuts, List<Integer> points, Treatment missing) {
        return new ColumnDesign(Optional.of(cuts), List.of(), points, missing, Map.of(), Map.of());
    }

    private static ColumnDesign groups(List<List<String>> groups, List<Integer> points) {
        return new ColumnDesign(Optional.empty(), groups, points, Treatment.Rule.LEARNED, Map.of(), Map.of());
    }

    private static ColumnDesign gaps(Treatment missing) {
        return new ColumnDesign(Optional.empty(), List.of(), List.of(), missing, Map.of(), Map.of());
    }

    /** The gaps of "a" are the safest rows of all. */
    private static Sample withPairAndGaps() {
        Sample sample = new Sample(2000, 1);
        double[] a = sample.numbers("a", row -> row % 8 == 0 ? Double.NaN : Math.exp(sample.random.nextGaussian()));
        double[] b = sample.numbers("b", row -> sample.random.nextInt(4));
        return sample.outcomes(row -> Double.isNaN(a[row]) ? -4 : Math.min(a[row], 3) * (b[row] > 1 ? 1.5 : 0.3) - 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cutsStayEvenWhereTheyEarnNothing(boolean scorecard) {
        Sample sample = new Sample(1000, 2);
        double[] a = sample.normal("a");
        sample.normal("idle");
        LearnedModel learned = sample.outcomes(row -> a[row] > 0 ? 1 : -1)
                .learn(options()
                        .scorecard(scorecard)
                        .column("a", cuts(List.of(-1.0, 0.0, 2.9, 50.0), List.of(), Treatment.Rule.LEARNED))
                        .column("idle", cuts(List.of(0.5), List.of(), Treatment.Rule.LEARNED)));

        assertThat(Sample.effect(learned, "a").cuts()).containsExactly(-1, 0, 2.9, 50);
        assertThat(Sample.effect(learned, "idle").cuts()).containsExactly(0.5);
        assertThat(Sample.at(learned, "a", 0.01) - Sample.at(learned, "a", 0)).isCloseTo(2, within(0.4));
    }

    @Test
    void aGroupHasOneValueAndOtherLabelsAreLearned() {
        Sample sample = new Sample(2000, 3);
        int[] kind = sample.text("kind", 4);
        LearnedModel learned = sample.outcomes(row -> kind[row] - 2)
                .learn(options().column("kind", groups(List.of(List.of("KIND0", "kind2")), List.of())));
        double[] scores = sample.predict(learned);
        double[] byLabel = new double[4];
        IntStream.range(0, sample.rows).forEach(row -> byLabel[kind[row]] = scores[row]);

        assertThat(byLabel[0]).isEqualTo(byLabel[2]).isCloseTo(Logistic.logOdds((0.119 + 0.5) / 2), within(0.2));
        assertThat(byLabel[3]).isCloseTo(1, within(0.3));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void fixedPointsStayAgainstTheData(int depth) {
        ColumnDesign fixed = cuts(List.of(1.0, 2.0), List.of(0, 30, 12), new Treatment.FixedPoints(-5));
        LearnedModel learned = withPairAndGaps().learn(options().depth(depth).column("a", fixed));
        TreeEnsemble trees = learned.trees();

        for (int b = 0; b < 4; b++) {
            double lowest = trees.predict(new double[] {1, 0, b});
            assertThat(trees.predict(new double[] {2, 0, b}) - lowest).isCloseTo(-30 * POINT, within(1e-9));
            assertThat(trees.predict(new double[] {3, 0, b}) - lowest).isCloseTo(-12 * POINT, within(1e-9));
            assertThat(trees.predict(new double[] {Sample.baseline(learned)[0], 1, b}) - lowest)
                    .isCloseTo(5 * POINT, within(1e-9));
        }
    }

    @Test
    void theRestIsRefittedAroundFixedPoints() {
        Sample sample = new Sample(4000, 4);
        int[] home = sample.text("home", 2);
        sample.numbers("twin", row -> home[row]);
        ColumnDesign fixed = groups(List.of(List.of("home0"), List.of("home1")), List.of(20, 0));
        LearnedModel learned =
                sample.outcomes(row -> 2 * home[row] - 1).learn(options().column("home", fixed));

        assertThat(Sample.at(learned, "twin", 1) - Sample.at(learned, "twin", 0))
                .isCloseTo(2 - Math.log(2), within(0.2));
    }

    @Test
    void aWorstGapScoresAsTheRiskiestValueForEveryRecord() {
        LearnedModel learned = withPairAndGaps().learn(options().column("a", gaps(Treatment.Rule.WORST)));
        TreeEnsemble trees = learned.trees();
        for (int b = 0; b < 4; b++) {
            assertThat(trees.predict(new double[] {Sample.baseline(learned)[0], 1, b}))
                    .isCloseTo(trees.predict(new double[] {99, 0, b}), within(1e-9));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNeutralGapLeavesTheMeanScoreAlone(boolean paired) {
        Sample sample = withPairAndGaps();
        TestOptions options = options().column("a", gaps(Treatment.Rule.NEUTRAL));
        LearnedModel learned = sample.learn(paired ? options.pairs(new ColumnPair("a", "b")) : options);
        TreeEnsemble trees = learned.trees();
        double baseline = Sample.baseline(learned)[0];
        double change = sample.features(learned).stream()
                .filter(row -> row[1] == 0)
                .mapToDouble(row -> trees.predict(new double[] {baseline, 1, row[2]}) - trees.predict(row))
                .average()
                .orElseThrow();

        assertThat(change).isCloseTo(0, within(1e-9));
    }

    @Test
    void aSpecialCodeThatTrainingNeverSawCanBeWorst() {
        Sample sample = new Sample(1000, 5);
        double[] a = sample.numbers("a", row -> row % 5);
        sample.outcomes(row -> a[row] - 2)
                .columns
                .set(0, new Column.Numbers("a", StoredNumbers.of(a), NumberForm.PLAIN, List.of(-9.0), false));
        ColumnDesign design = new ColumnDesign(
                Optional.empty(),
                List.of(),
                List.of(),
                Treatment.Rule.LEARNED,
                Map.of(-9.0, Treatment.Rule.WORST),
                Map.of());
        LearnedModel learned = sample.learn(options().column("a", design));

        assertThat(Sample.at(learned, "a_is_minus_9", 1)).isCloseTo(Sample.at(learned, "a_value", 4), within(1e-9));
    }

    @Test
    void anEmptyListOfPairsAllowsNone() {
        assertThat(withPairAndGaps().learn(options()).model().pairs()).isNotEmpty();
        assertThat(withPairAndGaps().learn(options().pairs()).model().pairs()).isEmpty();
    }

    @Test
    void cutsThatTheTreesCannotHoldAreRefused() {
        TestOptions options = options()
                .depth(1)
                .maxTrees(2)
                .column("a", cuts(List.of(1.0, 2.0, 3.0), List.of(), Treatment.Rule.LEARNED));
        assertThatThrownBy(() -> withPairAndGaps().learn(options))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("need more trees");
    }
}
