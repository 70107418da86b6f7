package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.logistic.QuickLogarithm;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;

/**
 * How much worse a simpler model does on held-out rows than a freer one, and how far chance could move that.
 *
 * @param loss the cross-entropy that the simpler model adds
 */
record HeldOutGain(double loss, double variance) {
    static final HeldOutGain NONE = new HeldOutGain(0, 0);

    /** A one-sided test at 5%. */
    private static final double STANDARD_ERRORS = 1.645;

    /** The outcomes must be 20 times as likely. A few rows give a poor standard error. */
    private static final double LEAST_LOSS = 3;

    /** On very many rows, or on a teacher's exact predictions, any wiggle is beyond chance. */
    private static final double LEAST_SHARE_OF_THE_LOSS = 2e-4;

    static double[] probabilities(double[] logOdds) {
        return Arrays.stream(logOdds).map(Logistic::probability).toArray();
    }

    /** For the rows of one fold, from the freer model's probabilities and the simpler one's change to each log-odds. */
    static HeldOutGain of(Folds folds, int fold, double[] pd, double[] change) {
        boolean large = Residuals.isLarge(folds);
        double loss = 0;
        double variance = 0;
        for (int index = 0; index < change.length; index++) {
            int row = folds.start(fold) + index;
            if (change[index] != 0 && folds.cases()[row] > 0) {
                double ifGood = large
                        ? QuickLogarithm.of(1 + pd[index] * (StrictMath.exp(change[index]) - 1))
                        : StrictMath.log1p(pd[index] * StrictMath.expm1(change[index]));
                double added = folds.weights()[row] * (ifGood - folds.target()[row] * change[index]);
                loss += added;
                variance += added * added / folds.cases()[row];
            }
        }
        return new HeldOutGain(loss, variance);
    }

    HeldOutGain plus(HeldOutGain other) {
        return new HeldOutGain(loss + other.loss, variance + other.variance);
    }

    /** Whether it is both beyond chance and worth having, beside the freer model's whole held-out loss. */
    boolean isClear(double wholeLoss) {
        return loss > STANDARD_ERRORS * Math.sqrt(variance)
                && loss > Math.max(LEAST_LOSS, LEAST_SHARE_OF_THE_LOSS * wholeLoss);
    }
}
