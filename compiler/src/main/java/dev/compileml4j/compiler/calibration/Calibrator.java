package dev.compileml4j.compiler.calibration;

import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.sample.Sampling;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Fits a smooth, rising PD curve to outcomes. Straight and gently bent curves in log-odds compete, on the latent as it
 * is and on its logit, and each extra degree of freedom must earn its place: a curve that follows every step of the
 * sample, as isotonic regression does, would not hold on new data.
 */
public final class Calibrator {
    private static final double[] STIFFNESS = {1e4, 1, 0.1, 0.01};
    /** Log-likelihood that a degree of freedom must gain. Akaike's 1 lets too many chance bends through. */
    private static final double PRICE_OF_FREEDOM = 2;
    /** Keeps the logit finite where rows were clamped. */
    private static final double LATENT_MARGIN = 1e-4;

    private Calibrator() {}

    /**
     * One entry a row in each array.
     *
     * @param latentMicro clamped scores, which the rows' own outcomes should not have shaped
     * @param outcomes 1 for a bad row, 0 for a good one
     * @param weights not negative, and not all zero
     */
    public static Calibration fit(
            long[] latentMicro, double[] outcomes, double[] weights, Sampling sampling, long microScale) {
        List<ScoreGroup> groups = ScoreGroup.of(latentMicro, outcomes, weights, sampling, microScale);
        double meanRate = ScoreGroup.sum(groups, ScoreGroup::badRows) / ScoreGroup.sum(groups, ScoreGroup::rows);
        DoubleUnaryOperator best = latent -> meanRate;
        // A straight curve need gain only a little over the flat one, since a flat PD loses the ranking.
        double bestMerit = logLikelihood(groups, best) - 2 * PRICE_OF_FREEDOM + 0.5;
        double spread = groups.get(groups.size() - 1).latent() - groups.get(0).latent();
        if (spread * microScale >= 0.5) {
            for (double stiffness : STIFFNESS) {
                for (DoubleUnaryOperator transform : List.of(DoubleUnaryOperator.identity(), Calibrator::logit)) {
                    LogOddsSpline spline = new LogOddsSpline(groups, transform, stiffness);
                    DoubleUnaryOperator curve = latent -> Logistic.probability(spline.logOdds(latent));
                    double merit = logLikelihood(groups, curve) - PRICE_OF_FREEDOM * spline.freedom();
                    if (merit > bestMerit) {
                        best = curve;
                        bestMerit = merit;
                    }
                }
            }
        }
        return PdTable.of(best, microScale);
    }

    private static double logit(double latent) {
        return Logistic.logOdds(LATENT_MARGIN + latent * (1 - 2 * LATENT_MARGIN));
    }

    private static double logLikelihood(List<ScoreGroup> groups, DoubleUnaryOperator curve) {
        return ScoreGroup.sum(groups, group -> {
            double pd = curve.applyAsDouble(group.latent());
            return group.badRows() * StrictMath.log(pd) + (group.rows() - group.badRows()) * StrictMath.log1p(-pd);
        });
    }
}
