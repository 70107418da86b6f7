package dev.compileml4j.model;

import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Limits;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.logistic.Logistic;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/**
 * How a model's margin becomes the latent, which runs from 0 to 1: {@code intercept + slope * margin}.
 *
 * @param logOdds whether the margin is log-odds, or else a regressor's output
 * @param scale the units of {@code latent_int} in the whole latent; more than {@link #SCALE} only where points need it
 */
public record LatentMap(boolean logOdds, double intercept, double slope, int scale, Optional<Points> points) {
    public static final int SCALE = (int) ArtifactContent.DEFAULT_SCALE;
    public static final long MICRO_SCALE = Model.DEFAULT_MICRO_SCALE;
    /** The same on every scale, so that a larger one loses no precision. */
    public static final long MICRO_PER_POINT = MICRO_SCALE / SCALE;

    public static final int MAX_SCALE = (int) (Limits.MAX_MICRO_SCALE / MICRO_PER_POINT);
    public static final LatentMap IDENTITY = new LatentMap(false, 0, 1);
    public static final LatentMap COMPLEMENT = new LatentMap(false, 1, -1);

    private static final double LN_2 = StrictMath.log(2);
    private static final double LEAST_HEADROOM = 1.5;
    private static final double HEADROOM_SHARE = 0.2;
    private static final int MOST_POINTS_TO_DOUBLE = 100;
    private static final int ROUND_POINTS = 5;

    /** On the usual scale, without points. */
    public LatentMap(boolean logOdds, double intercept, double slope) {
        this(logOdds, intercept, slope, SCALE, Optional.empty());
    }

    /** Fits these log-odds in, with room for new rows to go further, at a round number of points to double the odds. */
    public static LatentMap covering(DoubleSummaryStatistics logOdds) {
        double width = logOdds.getMax() - logOdds.getMin();
        double range = width + 2 * headroom(width);
        double points = Math.min(MOST_POINTS_TO_DOUBLE, SCALE * LN_2 / range);
        if (points >= 2 * ROUND_POINTS) {
            points = ROUND_POINTS * Math.floor(points / ROUND_POINTS);
        }
        double slope = points / LN_2 / SCALE;
        double middle = (logOdds.getMax() + logOdds.getMin()) / 2;
        return new LatentMap(true, (double) Rounding.rha((0.5 - slope * middle) * SCALE) / SCALE, slope);
    }

    /** The log-odds to leave free at each end of a range of this width. */
    public static double headroom(double width) {
        return Math.max(LEAST_HEADROOM, HEADROOM_SHARE * width);
    }

    public long microScale() {
        return scale * MICRO_PER_POINT;
    }

    /** The most that quantizing so many trees can move a latent: half a micro unit for each, and for the base. */
    public double errorBound(int trees) {
        return (trees + 1) / (2.0 * microScale());
    }

    /** The model's own odds, before calibration. */
    public double pointsToDoubleOdds() {
        return Rounding.rha(slope * LN_2 * scale * MICRO_SCALE) / (double) MICRO_SCALE;
    }

    public long latentMicro(double margin) {
        return Math.min(microScale(), Math.max(0, Rounding.rha((intercept + slope * margin) * microScale())));
    }

    public double margin(double latent) {
        return (latent - intercept) / slope;
    }

    /** The probability that the model itself states at this score, where its margin is log-odds. */
    public double probability(long latentMicro) {
        return Logistic.probability(margin((double) latentMicro / microScale()));
    }

    /** Maps the base and each leaf to the latent, and rounds each to whole micro units. */
    public Model quantize(TreeEnsemble model, InputPrecision precision) {
        long baseMicro = Rounding.rha((intercept + slope * model.base()) * microScale());
        return new Model(
                microScale(),
                baseMicro,
                precision,
                model.trees().stream()
                        .map(tree -> tree.rounded(leaf -> Rounding.rha(leaf * slope * microScale())))
                        .toList(),
                List.of());
    }
}
