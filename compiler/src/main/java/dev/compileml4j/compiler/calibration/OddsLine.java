package dev.compileml4j.compiler.calibration;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
import java.util.List;

/** The calibrated log-odds of a bad outcome as a straight line in a model's own: the only curve that points allow. */
public record OddsLine(double intercept, double slope) {
    /** Takes the model at its word. */
    public static final OddsLine IDENTITY = new OddsLine(0, 1);

    /** On noise the best slope is about 0, or below it, but points must fall as the model's risk rises. */
    private static final double LEAST_SLOPE = 0.05;

    private static final double GREATEST_SLOPE = 20;

    /** The precision of a weak prior that the slope is 1, which decides where the scores hardly differ. */
    private static final double SLOPE_PRIOR = 0.25;

    private static final int HALVINGS = 60;

    /** Further than any intercept lies from 0. */
    private static final double FAR_LOG_ODDS = 1e4;

    /**
     * The likeliest line. One entry a row in each array.
     *
     * @param logOdds finite scores, which the rows' own outcomes should not have shaped
     */
    public static OddsLine fit(double[] logOdds, double[] outcomes, double[] weights, Sampling sampling) {
        List<ScoreGroup> groups = groups(logOdds, outcomes, weights, sampling);
        // The likelihood is concave, so halving finds its peak even where the classes separate and Newton's steps fail.
        double low = LEAST_SLOPE;
        double high = GREATEST_SLOPE;
        for (int step = 0; step < HALVINGS; step++) {
            OddsLine line = withSlope((low + high) / 2, groups);
            double gradient = ScoreGroup.sum(groups, group -> line.unexpectedBadRows(group) * group.latent());
            if (gradient > SLOPE_PRIOR * (line.slope - 1)) {
                low = line.slope;
            } else {
                high = line.slope;
            }
        }
        return withSlope(low, groups);
    }

    /** The likeliest line of slope 1, which keeps every difference between two scores as it is. */
    public static OddsLine fitIntercept(double[] logOdds, double[] outcomes, double[] weights, Sampling sampling) {
        return withSlope(1, groups(logOdds, outcomes, weights, sampling));
    }

    public double at(double logOdds) {
        return intercept + slope * logOdds;
    }

    /** The line of this slope that expects as many bad rows as there are. */
    private static OddsLine withSlope(double slope, List<ScoreGroup> groups) {
        double low = -FAR_LOG_ODDS;
        double high = FAR_LOG_ODDS;
        for (int step = 0; step < HALVINGS; step++) {
            OddsLine line = new OddsLine((low + high) / 2, slope);
            if (ScoreGroup.sum(groups, line::unexpectedBadRows) > 0) {
                low = line.intercept;
            } else {
                high = line.intercept;
            }
        }
        return new OddsLine(low, slope);
    }

    private double unexpectedBadRows(ScoreGroup group) {
        return group.badRows() - group.rows() * Logistic.probability(at(group.latent()));
    }

    /** With the groups' scores in log-odds. */
    private static List<ScoreGroup> groups(double[] logOdds, double[] outcomes, double[] weights, Sampling sampling) {
        LatentMap map = LatentMap.covering(Arrays.stream(logOdds).summaryStatistics());
        long[] latentMicro = Arrays.stream(logOdds).mapToLong(map::latentMicro).toArray();
        return ScoreGroup.of(latentMicro, outcomes, weights, sampling, map.microScale()).stream()
                .map(group -> new ScoreGroup(map.margin(group.latent()), group.rows(), group.badRate()))
                .toList();
    }
}
