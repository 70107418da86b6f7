package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;

/**
 * A step for every cell by itself. It treats the cells' residuals as draws from one normal distribution whose spread is
 * unknown, so rare cells stay near the mean, and many cells are no excuse to fit noise.
 * The equations are in {@code docs/learner.md}.
 */
final class CellEffects {
    /** The rival spreads, as precisions: standard deviations in log-odds from 0.7 down to 0.09. */
    private static final double[] PRECISIONS = {2, 8, 32, 128};

    private final double[][] steps;
    private final Blend blend;

    CellEffects(GradientHistogram histogram, double dispersion) {
        GradientSums total = histogram.total();
        steps = new double[PRECISIONS.length][histogram.cells()];
        double[] logRatios = new double[PRECISIONS.length];
        for (int spread = 0; spread < PRECISIONS.length; spread++) {
            double ridge = PRECISIONS[spread] * dispersion;
            double gain = 0;
            double complexity = 0;
            for (int cell = 0; cell < histogram.cells(); cell++) {
                double gradient = histogram.at(cell).against(total).gradient();
                double hessian = histogram.hessian(cell);
                steps[spread][cell] = gradient / (hessian + ridge);
                gain += gradient * steps[spread][cell];
                complexity += (1 - histogram.at(cell).shareOf(total)) * StrictMath.log1p(hessian / ridge);
            }
            logRatios[spread] = (gain / dispersion - complexity) / 2 - StrictMath.log(PRECISIONS.length);
        }
        blend = new Blend(logRatios);
    }

    /** The log of the odds that the cells differ by more than noise. */
    double evidence() {
        return blend.evidence();
    }

    /** Adds the step to another. {@code scepticism} is the log of the odds against it beforehand. */
    void addTo(double[] step, double scepticism) {
        double rate = Blend.rate(blend.evidence() - scepticism);
        for (int spread = 0; spread < PRECISIONS.length; spread++) {
            for (int cell = 0; cell < step.length; cell++) {
                step[cell] += rate * blend.weight(spread) * steps[spread][cell];
            }
        }
    }
}
