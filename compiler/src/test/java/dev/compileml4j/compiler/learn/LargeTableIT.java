package dev.compileml4j.compiler.learn;

import static dev.compileml4j.compiler.learn.LearnerTest.withPair;
import static dev.compileml4j.compiler.learn.Sample.options;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.stats.binning.FoldedData;
import dev.compileml4j.stats.logistic.RowCells;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.yardstick.YardstickModels;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Tables of more than one chunk of rows, on which training takes its short cuts. */
class LargeTableIT {
    private static final int ROWS = RowCells.CHUNK_ROWS + 8000;

    @SuppressWarnings("ArrayRecordComponent") // The arrays are compared one by one.
    private record Results(LearnedModel model, double[] teacher, double[] scorecard) {}

    @Test
    void threadsChangeNoBitAndAllThreeModelsFindWhatTheyCan() {
        Sample sample = withPair(ROWS, 1);
        Results alone = trainTogether(sample, 1);
        for (int threads : List.of(2, 16)) {
            assertThat(trainTogether(sample, threads))
                    .usingRecursiveComparison()
                    .isEqualTo(alone);
        }

        double best = Discrimination.of(sample.logOdds, sample.target).gini();
        assertThat(withPair(20_000, 2).shareOfTrueGini(alone.model)).isGreaterThan(0.985);
        assertThat(Discrimination.of(alone.teacher, sample.target).gini()).isBetween(best - 0.015, best);
        assertThat(Discrimination.of(alone.scorecard, sample.target).gini()).isBetween(best - 0.2, best);
    }

    private static Results trainTogether(Sample sample, int threads) {
        FoldedData data = new FoldedData(Dataset.unweighted(sample.columns, sample.target), 0);
        try (FoldPool pool = new FoldPool(threads)) {
            YardstickModels yardsticks = new YardstickModels(data, pool);
            Supplier<double[]> teacher = pool.start(() -> yardsticks.teacherLogOdds(done -> {}));
            Supplier<double[]> scorecard = pool.start(yardsticks::scorecardLogOdds);
            LearnedModel model = new Learner(data, options().build(), pool).learn();
            return new Results(model, teacher.get(), scorecard.get());
        }
    }

    @Test
    void copiesOfAColumnShareItsEffectAndDoNotOvershoot() {
        Sample sample = new Sample(ROWS, 3);
        double[] a = sample.normal("a0");
        for (int copy = 1; copy < 6; copy++) {
            sample.numbers("a" + copy, row -> a[row]);
        }
        LearnedModel learned =
                sample.outcomes(row -> 1.2 * a[row] - 3).learn(options().depth(1));

        assertThat(sample.meanError(learned)).isLessThan(0.12);
        for (int copy = 0; copy < 6; copy++) {
            assertThat(Sample.at(learned, "a" + copy, 1) - Sample.at(learned, "a" + copy, -1))
                    .isBetween(0.05, 1.2);
        }
    }

    @Test
    void longerStepsStillObeyADirection() {
        Sample sample = new Sample(ROWS, 4);
        double[] a = sample.normal("a");
        double[] b = sample.normal("b");
        sample.outcomes(row -> a[row] + Math.sin(3 * a[row]) + 0.7 * a[row] * b[row] - 1);
        LearnedModel learned = sample.learn(options().monotone(Map.of("a", 1)));

        assertThat(learned.model().pairs()).isNotEmpty();
        for (double other = -3; other <= 3; other += 0.25) {
            double[] along = new double[121];
            for (int at = 0; at < along.length; at++) {
                along[at] = learned.trees().predict(new double[] {at / 20.0 - 3, other});
            }
            assertThat(along).isSorted();
            assertThat(Arrays.stream(along).distinct().count()).isGreaterThan(2);
        }
    }
}
