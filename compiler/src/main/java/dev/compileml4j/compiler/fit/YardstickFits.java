package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.learn.TreeOptions;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.model.provenance.YardstickGinis;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.ranking.RankingEstimate;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.yardstick.YardstickModels;
import java.util.Optional;

/**
 * Measures a trained model's out-of-fold scores against the yardsticks'.
 *
 * @param truth with the outcomes as its target or, without any, the teacher's predictions
 */
record YardstickFits(Dataset truth, TrainingTable table, TreeOptions trees) {
    private static final int PERCENT = 100;

    /** The target is what the model learned from: the teacher's predictions, if the table has them. */
    YardstickGinis compare(double[] outOfFold, double[] target) {
        double model =
                Discrimination.of(outOfFold, truth.target(), truth.weights()).gini();
        if (table.outcome().isEmpty()) {
            return new YardstickGinis(model, gini(target), Optional.empty());
        }
        try (FoldPool pool = new FoldPool(trees.threads())) {
            YardstickModels models = new YardstickModels(truth, trees.seed(), pool);
            double[] teacher = table.teacher().isPresent()
                    ? target
                    : models.teacherLogOdds(done -> trees.progress().update("teacher", done, PERCENT));
            return new YardstickGinis(model, gini(teacher), Optional.of(gini(models.scorecardLogOdds())));
        }
    }

    private Interval gini(double[] scores) {
        return RankingEstimate.of(scores, truth.target(), truth.weights(), truth.sampling())
                .gini();
    }
}
