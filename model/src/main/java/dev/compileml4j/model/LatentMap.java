package dev.compileml4j.model;

import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.logistic.Logistic;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * How a model's margin becomes the latent, which runs from 0 to 1: {@code intercept + slope * margin}.
 *
 * @param logOdds whether the margin is log-odds, or else a regressor's output
 */
public record LatentMap(boolean logOdds, double intercept, double slope) {
    public static final int SCALE = (int) ArtifactContent.DEFAULT_SCALE;
    public static final long MICRO_SCALE = Model.DEFAULT_MICRO_SCALE;
    public static final LatentMap IDENTITY = new LatentMap(false, 0, 1);

    private static final double LN_2 = StrictMath.log(2);
    private static final double LEAST_HEADROOM = 1.5;
    private static final double HEADROOM_SHARE = 0.2;
    private static final int MOST_POINTS_TO_DOUBLE = 100;
    private static final int ROUND_POINTS = 5;

    /** Fits these log-odds in, with room for new rows to go further, at a round number of points to double the odds. */
    public static LatentMap covering(DoubleSummaryStatistics logOdds) {
        double width = logOdds.getMax() - logOdds.getMin();
        double range = width + 2 * Math.max(LEAST_HEADROOM, HEADROOM_SHARE * width);
        double points = Math.min(MOST_POINTS_TO_DOUBLE, SCALE * LN_2 / range);
        if (points >= 2 * ROUND_POINTS) {
            points = ROUND_POINTS * Math.floor(points / ROUND_POINTS);
        }
        double slope = points / LN_2 / SCALE;
        double middle = (logOdds.getMax() + logOdds.getMin()) / 2;
        return new LatentMap(true, (double) Rounding.rha((0.5 - slope * middle) * SCALE) / SCALE, slope);
    }

    /** The most that quantizing so many trees can move a latent: half a micro unit for each, and for the base. */
    public static double errorBound(int trees) {
        return (trees + 1) / (2.0 * MICRO_SCALE);
    }

    public double pointsToDoubleOdds() {
        return Rounding.rha(slope * LN_2 * SCALE * MICRO_SCALE) / (double) MICRO_SCALE;
    }

    public long latentMicro(double margin) {
        return Math.min(MICRO_SCALE, Math.max(0, Rounding.rha((intercept + slope * margin) * MICRO_SCALE)));
    }

    /** The probability that the model itself states at this score. */
    public double probability(long latentMicro) {
        double margin = ((double) latentMicro / MICRO_SCALE - intercept) / slope;
        return logOdds ? Logistic.probability(margin) : margin;
    }

    /** Maps the base and each leaf to the latent, and rounds each to whole micro units. */
    public Model quantize(TreeEnsemble model, InputPrecision precision) {
        long baseMicro = Rounding.rha((intercept + slope * model.base()) * MICRO_SCALE);
        return new Model(
                MICRO_SCALE,
                baseMicro,
                precision,
                model.trees().stream()
                        .map(tree -> tree.rounded(leaf -> Rounding.rha(leaf * slope * MICRO_SCALE)))
                        .toList(),
                List.of());
    }
}
