package dev.compileml4j.stats.ranking;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Optional;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * Two scores' Gini on the same rows, and the test of DeLong, DeLong and Clarke-Pearson (1988) for their difference, with each
 * row's influence weighted. A higher score means more risk.
 *
 * @param difference the challenger's Gini less the champion's, with its 95% interval
 * @param standardError of that difference
 * @param pValue two-sided, that the two rank equally well
 */
public record PairedGini(
        RankingEstimate champion,
        RankingEstimate challenger,
        Interval difference,
        double standardError,
        double pValue) {
    /** A variance below this is the rounding of one that is 0. */
    private static final double NO_VARIANCE = 1e-26;

    /**
     * Of independent rows, with one entry a row in each array. An outcome is 1 for bad and 0 for good, and neither it nor a
     * score may be NaN. Rows of no weight do not count. Empty without both bad and good rows.
     */
    public static Optional<PairedGini> of(double[] champion, double[] challenger, double[] outcomes, double[] weights) {
        Discrimination first = Discrimination.of(champion, outcomes, weights);
        if (Double.isNaN(first.auc())) {
            return Optional.empty();
        }
        Discrimination second = Discrimination.of(challenger, outcomes, weights);
        Sampling sampling = Sampling.independent(outcomes.length);
        RowInfluence onFirst = RowInfluence.of(champion, outcomes, weights, sampling, first.auc());
        RowInfluence onSecond = RowInfluence.of(challenger, outcomes, weights, sampling, second.auc());
        double gain = second.gini() - first.gini();
        double variance = onSecond.minus(onFirst).variance(sampling);
        double error = variance < NO_VARIANCE ? 0 : 2 * Math.sqrt(variance);
        double below = RankingEstimate.Z * error;
        double above = below;
        double pValue;
        if (error > 0) {
            pValue = 2 * NormalDistribution.of(0, 1).survivalProbability(Math.abs(gain) / error);
        } else if (gain * gain < NO_VARIANCE) {
            gain = 0;
            pValue = 1;
        } else {
            // Every pair went the same way, which leaves no variance. The rarer class gives that many independent
            // pairs.
            double pairs = onFirst.casesOfRarerClass();
            double doubt = 1 - StrictMath.pow(RankingEstimate.TAIL, 1 / pairs);
            below = doubt * (2 + gain);
            above = doubt * (2 - gain);
            pValue = Math.min(1, 2 * StrictMath.pow(gain > 0 ? 2 / (2 + gain) : 2 / (2 - gain), pairs));
        }
        return Optional.of(new PairedGini(
                RankingEstimate.of(first, onFirst, sampling),
                RankingEstimate.of(second, onSecond, sampling),
                new Interval(gain, Math.max(-2, gain - below), Math.min(2, gain + above)),
                error,
                pValue));
    }
}
