package dev.compileml4j.stats.yardstick;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.stats.binning.FoldedData;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.logistic.RowCells;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each yardstick is held to the Gini of the log-odds from which the outcomes were drawn. */
class YardstickModelsTest {
    private static final int ROWS = 3000;

    private final Random random = new Random(1);
    private final double[] a = random.doubles(ROWS, -2, 2).toArray();
    private final double[] b = random.doubles(ROWS, -2, 2).toArray();

    @SuppressWarnings("ArrayRecordComponent") // The arrays are compared one by one.
    private record Scores(double[] teacher, double[] scorecard) {}

    @Test
    void theTeacherFindsAnInteractionAndRoutesGaps() {
        double[] withGaps = rows(row -> row % 5 == 0 ? Double.NaN : a[row]);
        double[] truth = rows(row -> row % 5 == 0 ? 1 : a[row] * b[row] - 1);
        double[] bad = outcomes(truth);
        Scores scores = fit(bad, 1, new Column.Numbers("a", withGaps), new Column.Numbers("b", b));
        assertThat(gini(scores.teacher, bad)).isGreaterThan(gini(truth, bad) - 0.04);
    }

    @Test
    void bothSeeRareFlags() {
        double[] first = rows(row -> row % 70 == 0 ? 1 : 0);
        double[] last = rows(row -> row % 70 == 1 ? 0 : 1);
        double[] truth = rows(row -> 5 * (first[row] - last[row]) + 1);
        double[] bad = outcomes(truth);
        Scores scores = fit(bad, 1, new Column.Numbers("first", first), new Column.Numbers("last", last));
        assertThat(gini(scores.scorecard, bad)).isGreaterThan(gini(truth, bad) - 0.08);
        assertThat(gini(scores.teacher, bad)).isGreaterThan(gini(truth, bad) - 0.08);
    }

    @Test
    void manyLabelsOfNoiseCostLittle() {
        double[] truth = rows(row -> 0.5 * a[row] - 2);
        double[] bad = outcomes(truth);
        double[] zip = rows(row -> random.nextInt(200));
        Scores scores = fit(bad, 1, new Column.Numbers("a", a), new Column.Codes("zip", zip));
        assertThat(gini(scores.teacher, bad)).isGreaterThan(gini(truth, bad) - 0.06);
        assertThat(gini(scores.scorecard, bad)).isGreaterThan(gini(truth, bad) - 0.06);
    }

    @Test
    void manyLabelsThatMatterAreLearnedWhateverTheColumnOrderOrThreads() {
        double[] risk = random.doubles(200, -4, 2).toArray();
        Column zip = new Column.Codes("zip", rows(row -> row % 200));
        double[] truth = rows(row -> risk[row % 200]);
        double[] bad = outcomes(truth);
        Scores scores = fit(bad, 1, new Column.Numbers("a", a), zip);
        assertThat(gini(scores.teacher, bad)).isBetween(gini(truth, bad) - 0.1, gini(truth, bad));
        assertThat(gini(scores.scorecard, bad)).isBetween(gini(truth, bad) - 0.1, gini(truth, bad));
        Scores again = fit(bad, 3, zip, new Column.Numbers("a", a));
        assertThat(again.teacher).isEqualTo(scores.teacher);
        assertThat(again.scorecard).isEqualTo(scores.scorecard);
    }

    @Test
    void onALargeTableBothTellSpecialCodesApartAndFromGaps() {
        int rows = RowCells.CHUNK_ROWS + 1000;
        double[] apart = {-9, -8, Double.NaN};
        double[] riskApart = {1, -4, -1.5};
        double[] values = random.doubles(rows, -2, 2).toArray();
        double[] truth = Arrays.stream(values).map(value -> 0.7 * value - 2).toArray();
        for (int row = 0; row < rows / 2; row++) {
            values[row] = apart[row % 3];
            truth[row] = riskApart[row % 3];
        }
        double[] bad = Arrays.stream(truth)
                .map(logOdds -> random.nextDouble() < Logistic.probability(logOdds) ? 1 : 0)
                .toArray();
        Scores scores = fit(
                bad,
                2,
                new Column.Numbers("a", StoredNumbers.of(values), NumberForm.PLAIN, List.of(-8.0, -9.0), false));

        assertThat(gini(scores.teacher, bad)).isGreaterThan(gini(truth, bad) - 0.015);
        assertThat(gini(scores.scorecard, bad)).isGreaterThan(gini(truth, bad) - 0.04);
    }

    private static double[] rows(IntToDoubleFunction value) {
        return IntStream.range(0, ROWS).mapToDouble(value).toArray();
    }

    private double[] outcomes(double[] logOdds) {
        return rows(row -> random.nextDouble() < Logistic.probability(logOdds[row]) ? 1 : 0);
    }

    private static Scores fit(double[] bad, int threads, Column... columns) {
        try (FoldPool pool = new FoldPool(threads)) {
            YardstickModels models =
                    new YardstickModels(new FoldedData(Dataset.unweighted(List.of(columns), bad), 0), pool);
            return new Scores(models.teacherLogOdds(done -> {}), models.scorecardLogOdds());
        }
    }

    private static double gini(double[] scores, double[] bad) {
        return Discrimination.of(scores, bad).gini();
    }
}
