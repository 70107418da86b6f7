package dev.compileml4j.compiler.learn;

import static dev.compileml4j.compiler.learn.Sample.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeatureLayoutTest {
    private static Sample withGaps() {
        Sample sample = new Sample(6000, 1);
        double[] telling = sample.numbers("telling", row -> row % 4 == 0 ? Double.NaN : sample.random.nextGaussian());
        sample.numbers("idle", row -> row % 7 == 0 ? Double.NaN : sample.random.nextGaussian());
        return sample.outcomes(row -> (Double.isNaN(telling[row]) ? 1.5 : 0.7 * telling[row]) - 1);
    }

    @Test
    void onlyAnInformativeGapGetsAFlag() {
        LearnedModel learned = withGaps().learn(options());
        assertThat(learned.features().names()).containsExactly("telling", "telling_missing", "idle");
        assertThat(Sample.at(learned, "telling_missing", 1)).isCloseTo(0.5, within(0.2));
        assertThat(withGaps().meanError(learned)).isLessThan(0.12);
    }

    @Test
    void anArtifactThatRefusesGapsGetsNoFlag() {
        assertThat(withGaps().learn(options().rejectMissing(true)).features().names())
                .containsExactly("telling", "idle");
    }

    @Test
    void aUsersBaselineMovesNoFlaggedGap() {
        LearnedModel learned = withGaps().learn(options().baseline(Map.of("telling", -2.0)));
        assertThat(Sample.baseline(learned)[0]).isEqualTo(-2);
        assertThat(withGaps().meanError(learned)).isLessThan(0.12);
    }

    @Test
    void specialCodesAreNoQuantities() {
        Sample sample = new Sample(6000, 2);
        double[] a = sample.numbers("a", row -> row % 6 == 0 ? -9 : row % 6 == 1 ? -7 : row / 6 % 5);
        sample.outcomes(row -> a[row] == -9 ? 1.5 : a[row] == -7 ? -2.5 : 0.5 * a[row] - 1.5);
        sample.columns.set(
                0, new Column.Numbers("a", StoredNumbers.of(a), NumberForm.PLAIN, List.of(-7.0, -8.0, -9.0), false));
        LearnedModel learned = sample.learn(options());
        assertThat(learned.features().names())
                .containsExactly("a_value", "a_is_minus_9", "a_is_minus_8", "a_is_minus_7");
        assertThat(Sample.baseline(learned)).containsExactly(2, 0, 0, 0);
        assertThat(sample.meanError(learned)).isLessThan(0.12);
    }

    @Test
    void undeclaredCodesAreStillLearned() {
        Sample sample = new Sample(6000, 3);
        double[] a = sample.numbers("a", row -> row % 6 < 2 ? row % 6 - 9 : 100 * sample.random.nextDouble());
        sample.outcomes(row -> a[row] == -9 ? 1.5 : a[row] == -8 ? -2.5 : a[row] / 50 - 1.5);
        assertThat(sample.meanError(sample.learn(options()))).isLessThan(0.15);
    }

    @Test
    void textIsCodedInOrderOfRisk() {
        Sample sample = new Sample(5000, 4);
        int[] kind = sample.text("kind", 4);
        double[] risk = {0.5, -2, 1.5, -0.5};
        LearnedModel learned = sample.outcomes(row -> risk[kind[row]]).learn(options());
        assertThat(Sample.labels(learned, 0)).containsExactly("kind1", "kind3", "kind0", "kind2");
        assertThat(sample.meanError(learned)).isLessThan(0.1);
    }

    @Test
    void labelsMergeAcrossCaseAndPaddingAndAGapIsItsOwnGroup() {
        Sample sample = new Sample(3000, 5);
        int[] label = IntStream.range(0, sample.rows).map(row -> row % 4 - 1).toArray();
        sample.columns.add(new Column.Labels("home", List.of("Own", " own ", "rent"), label));
        LearnedModel learned = sample.outcomes(row -> label[row] < 0 ? 2 : label[row] < 2 ? -2 : 0)
                .learn(options());
        assertThat(Sample.labels(learned, 0)).containsExactly("Own", "rent");
        assertThat(learned.features().names()).containsExactly("home_code", "home_missing");
        assertThat(sample.meanError(learned)).isLessThan(0.15);
    }

    @Test
    void numbersThatNameCategoriesAreNotOrdered() {
        Sample sample = new Sample(3000, 6);
        double[] region = sample.byRow(row -> 10 * (row % 3));
        sample.columns.add(new Column.Codes("region", region));
        LearnedModel learned = sample.outcomes(row -> region[row] == 10 ? 1 : -region[row] / 10)
                .learn(options());
        assertThat(((Input.NumericCategory) learned.features().inputs().get(0)).values())
                .containsExactly(20.0, 0.0, 10.0);
        assertThat(learned.features().names()).containsExactly("region_code");
    }

    @Test
    void aFlagNeverTakesAColumnsName() {
        Sample sample = withGaps();
        sample.normal("Telling_Missing");
        assertThat(sample.learn(options()).features().names()).contains("telling_missing_2", "Telling_Missing");
    }

    @Test
    void constantEmptyAndInfiniteColumnsDoNoHarm() {
        Sample sample = new Sample(3000, 7);
        sample.numbers("constant", row -> 5);
        sample.numbers("empty", row -> Double.NaN);
        sample.text("single", 1);
        double[] ratio = sample.numbers("ratio", row -> row % 3 == 0 ? Double.POSITIVE_INFINITY : row % 3);
        LearnedModel learned =
                sample.outcomes(row -> Double.isInfinite(ratio[row]) ? 1 : -1).learn(options());
        assertThat(Arrays.stream(Sample.baseline(learned))).allMatch(Double::isFinite);
        assertThat(sample.meanError(learned)).isLessThan(0.1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void thresholdsKeepToTheirDecimals(int decimals) {
        Sample sample = new Sample(3000, 8);
        double[] a = sample.numbers("a", row -> 3 * sample.random.nextGaussian());
        int[] kind = sample.text("kind", 3);
        LearnedModel learned = sample.outcomes(row -> a[row] / 3 + kind[row] - 1)
                .learn(options().thresholdDecimals(OptionalInt.of(decimals)));
        for (DecisionTree tree : learned.trees().trees()) {
            assertThat(tree.nodes().stream()
                            .filter(DecisionTree.Split.class::isInstance)
                            .map(node -> BigDecimal.valueOf(((DecisionTree.Split) node).threshold())))
                    .allMatch(threshold -> threshold.stripTrailingZeros().scale() <= decimals);
        }
        assertThat(sample.shareOfTrueGini(learned)).isGreaterThan(0.97);
    }
}
