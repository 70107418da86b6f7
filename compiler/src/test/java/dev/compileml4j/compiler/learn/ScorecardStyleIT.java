package dev.compileml4j.compiler.learn;

import static dev.compileml4j.compiler.learn.Sample.options;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScorecardStyleIT {
    private static List<String> characteristics(LearnedModel learned) {
        List<MainEffect> mains = learned.model().mains();
        return learned.trees().trees().stream()
                .flatMapToInt(DecisionTree::features)
                .mapToObj(feature -> mains.get(feature).column())
                .distinct()
                .toList();
    }

    @Test
    void aWideTableGivesAShortCardAtRoundCuts() {
        Sample sample = new Sample(8000, 1);
        List<double[]> x = IntStream.range(0, 20)
                .mapToObj(column -> sample.numbers("x" + column, row -> 100_000 * sample.random.nextDouble()))
                .toList();
        int[] region = sample.text("region", 30);
        LearnedModel learned = sample.outcomes(row -> region[row] / 15.0
                        - 13
                        + x.stream().mapToDouble(values -> values[row] / 1e5).sum()
                        + IntStream.rangeClosed(1, 5)
                                .filter(other -> x.get(0)[row] > 15_000 * other && x.get(other)[row] > 50_000)
                                .count())
                .learn(options().scorecard(true));

        assertThat(characteristics(learned)).hasSize(15).contains("region", "x0");
        assertThat(learned.model().pairs()).hasSizeBetween(1, 3).allMatch(pair -> pair.cellCount() <= 16);
        for (MainEffect effect : learned.model().mains()) {
            assertThat(effect.bins()).isLessThan(8);
            if (effect.column().startsWith("x")) {
                assertThat(Arrays.stream(effect.cuts())).allMatch(cut -> cut % 500 == 0);
            }
        }
        for (PairEffect pair : learned.model().pairs()) {
            assertThat(learned.model().mains().get(pair.first()).cuts()).contains(pair.rowCuts());
            assertThat(learned.model().mains().get(pair.second()).cuts()).contains(pair.columnCuts());
        }
    }

    @Test
    void aColumnIsChosenForWhatItAdds() {
        Sample sample = new Sample(8000, 2);
        double[] strong = sample.normal("strong");
        sample.numbers("twin", row -> 2 * strong[row] + 1);
        double[] weak = sample.normal("weak");
        sample.normal("noise");
        sample.text("postcode", 200);
        LearnedModel learned = sample.outcomes(row -> strong[row] + 0.25 * weak[row] - 1)
                .learn(options().scorecard(true));

        assertThat(characteristics(learned)).hasSize(2).contains("weak").containsAnyOf("strong", "twin");
    }

    @Test
    void aNearCopyIsLeftOffEvenWhereItsCutsFitBetter() {
        Sample sample = new Sample(8000, 4);
        double[] minutes = sample.numbers("minutes", row -> 20 * sample.random.nextDouble());
        sample.numbers("charge", row -> 0.27 * minutes[row]);
        sample.outcomes(row -> (minutes[row] > 5 ? 2 : 0) + (0.27 * minutes[row] > 3.5 ? 2 : 0) - 2);

        assertThat(characteristics(sample.learn(options().scorecard(true)))).hasSize(1);
    }

    @Test
    void aSpecialCodeTakesOneOfTheEightLinesEvenWithoutPointsOfItsOwn() {
        Sample sample = new Sample(8000, 5);
        double[] a = sample.numbers("a", row -> row < 5 ? -7 : 100 * sample.random.nextDouble());
        sample.outcomes(row -> a[row] / 15 - 3)
                .columns
                .set(0, new Column.Numbers("a", StoredNumbers.of(a), NumberForm.PLAIN, List.of(-7.0), false));

        assertThat(Sample.effect(sample.learn(options().scorecard(true)), "a_value")
                        .bins())
                .isEqualTo(6);
    }

    @Test
    void aPairBringsInColumnsThatShowNothingAlone() {
        Sample sample = new Sample(6000, 3);
        int[] fault = sample.text("fault", 2);
        int[] cover = sample.text("cover", 2);
        LearnedModel learned = sample.outcomes(row -> fault[row] == cover[row] ? 0 : -2)
                .learn(options().scorecard(true));

        assertThat(sample.meanError(learned)).isLessThan(0.15);
    }
}
