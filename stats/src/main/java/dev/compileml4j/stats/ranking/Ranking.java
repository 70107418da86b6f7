package dev.compileml4j.stats.ranking;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.sample.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** How well a score orders the rows. The figures are exact; the ROC curve keeps only the points that can be seen. */
public record Ranking(Discrimination figures, Interval gini, List<Point> curve) {
    private static final double LEAST_STEP = 0.004;

    /** The shares of the good and of the bad rows that score above one cutoff. */
    public record Point(double goodShare, double badShare) {}

    /** Of weighted rows, each with an outcome of 1 for bad or 0 for good. Empty without both. */
    public static Optional<Ranking> of(double[] scores, double[] outcomes, double[] weights) {
        DistinctValues distinct = new DistinctValues(Arrays.stream(scores));
        Sampling sampling = Sampling.independent(scores.length);
        OutcomeTable table =
                OutcomeTable.of(distinct.size(), row -> distinct.indexOf(scores[row]), outcomes, weights, sampling);
        Discrimination figures = Discrimination.of(scores, outcomes, weights);
        return Double.isNaN(figures.auc())
                ? Optional.empty()
                : Optional.of(new Ranking(
                        figures,
                        RankingEstimate.of(scores, outcomes, weights, sampling).gini(),
                        curve(table)));
    }

    private static List<Point> curve(OutcomeTable byScore) {
        OutcomeCounts all = byScore.total();
        List<Point> curve = new ArrayList<>(List.of(new Point(0, 0)));
        OutcomeCounts above = OutcomeCounts.NONE;
        double drawn = 0;
        for (int score = byScore.size() - 1; score >= 0; score--) {
            above = above.plus(byScore.cell(score));
            // A corner before a large tie must stay, or the line would cut it off.
            double next = score == 0 ? Double.POSITIVE_INFINITY : length(byScore.cell(score - 1), all);
            if (length(above, all) + next - drawn > LEAST_STEP) {
                curve.add(new Point(above.goodWeight() / all.goodWeight(), above.badWeight() / all.badWeight()));
                drawn = length(above, all);
            }
        }
        return List.copyOf(curve);
    }

    /** How far some rows move the curve, up and across together. */
    private static double length(OutcomeCounts part, OutcomeCounts all) {
        return part.badWeight() / all.badWeight() + part.goodWeight() / all.goodWeight();
    }
}
