package dev.compileml4j.governance.validate;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.ranking.PairedGini;
import java.util.Optional;

/**
 * How far a Gini lies below a reference, and how sure that is.
 *
 * @param standardError of the gap
 * @param cases the effective rows of the rarer outcome, from which that error was estimated
 */
public record GiniGap(double reference, double gini, double standardError, double cases) {
    static final double Z = 1.959963984540054;

    /** Two scores on the same rows, by DeLong's paired test. Empty without both good and bad rows. */
    static Optional<GiniGap> paired(double[] reference, double[] scores, double[] outcomes, double[] weights) {
        WeightSum[] byOutcome = {WeightSum.NONE, WeightSum.NONE};
        for (int row = 0; row < outcomes.length; row++) {
            byOutcome[(int) outcomes[row]] = byOutcome[(int) outcomes[row]].plus(weights[row]);
        }
        return PairedGini.of(reference, scores, outcomes, weights)
                .map(pair -> new GiniGap(
                        pair.champion().gini().value(),
                        pair.challenger().gini().value(),
                        errorOf(pair.difference()),
                        Math.min(byOutcome[0].effectiveRows(), byOutcome[1].effectiveRows())));
    }

    /** Against a figure from other rows, which has an error of its own. */
    public static GiniGap independent(double reference, double referenceError, Interval gini, double cases) {
        return new GiniGap(reference, gini.value(), StrictMath.hypot(referenceError, errorOf(gini)), cases);
    }

    /** Taken from the 95% interval, which stays wider than a point even for a perfect ranking. */
    public static double errorOf(Interval gini) {
        return (gini.upper() - gini.lower()) / (2 * Z);
    }

    double size() {
        return reference - gini;
    }

    /** The gap as a share of the reference. NaN if the reference does not rank, so that no limit is passed. */
    public double share() {
        return reference > 0 ? size() / reference : Double.NaN;
    }

    /** The p-value against a true gap of {@code allowed}. */
    public double chanceBeyond(double allowed) {
        return Significance.chanceOfExcess(size() - allowed, standardError, cases);
    }

    /** Half the width of the gap's 95% interval. */
    double margin() {
        return Z * standardError;
    }
}
