package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.learn.Progress;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.model.provenance.YardstickGinis;
import dev.compileml4j.stats.binning.FoldedData;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.ranking.RankingEstimate;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.yardstick.YardstickModels;
import java.util.Optional;
import java.util.function.Supplier;

/** Trains the yardsticks beside the learner, and then measures the model's out-of-fold scores against theirs. */
final class YardstickFits {
    private static final int PERCENT = 100;

    private record Rivals(Interval teacher, Optional<Interval> scorecard) {}

    /** With the outcomes as its target or, without any, the teacher's predictions. */
    private final Dataset truth;

    private final Supplier<Rivals> rivals;

    /** Progress is told of one stage at a time, so the teacher is silent until the learner is done. */
    private volatile Progress progress = (stage, done, total) -> {};

    /** Starts the training. The data's target is what the model learns from: the teacher's predictions, if there are any. */
    YardstickFits(FoldedData data, TrainingTable table, FoldPool pool) {
        Dataset learned = data.data();
        truth = new Dataset(
                learned.columns(), table.flags().orElse(learned.target()), learned.weights(), learned.sampling());
        rivals = pool.start(
                () -> table.teacher().isPresent() ? besideGivenTeacher(data, table, pool) : both(data, pool));
    }

    private Rivals both(FoldedData data, FoldPool pool) {
        YardstickModels models = new YardstickModels(data, pool);
        Supplier<Interval> scorecard = pool.start(() -> gini(models.scorecardLogOdds()));
        Interval teacher = gini(models.teacherLogOdds(done -> progress.update("teacher", done, PERCENT)));
        return new Rivals(teacher, Optional.of(scorecard.get()));
    }

    /** Without outcomes there is no lift to measure. */
    private Rivals besideGivenTeacher(FoldedData data, TrainingTable table, FoldPool pool) {
        return new Rivals(
                gini(data.data().target()),
                table.outcome()
                        .map(unused -> gini(
                                new YardstickModels(new FoldedData(truth, data.seed()), pool).scorecardLogOdds())));
    }

    /** Waits for the yardsticks. */
    YardstickGinis compare(double[] outOfFold, Progress whileWaiting) {
        progress = whileWaiting;
        double model =
                Discrimination.of(outOfFold, truth.target(), truth.weights()).gini();
        Rivals trained = rivals.get();
        return new YardstickGinis(model, trained.teacher, trained.scorecard);
    }

    private Interval gini(double[] scores) {
        return RankingEstimate.of(scores, truth.target(), truth.weights(), truth.sampling())
                .gini();
    }
}
