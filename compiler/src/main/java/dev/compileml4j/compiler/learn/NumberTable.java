package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.sample.Column;
import java.util.List;
import java.util.stream.IntStream;

/** A number column's effect, boosted with a blend of all its shapes. */
final class NumberTable extends ColumnTable {
    /** Firmer than for other steps, because the outermost cuts leave only a handful of rows on one side. */
    private static final double RIDGE = 10;

    /**
     * What is settled about a number column before any outcome is seen. The fits of all folds share it.
     *
     * @param direction +1 or -1 under a monotone constraint, and otherwise 0
     * @param shapes over the value bins
     */
    record NumberPlan(NumberBins bins, double baseline, int direction, List<Shape> shapes) {
        private static final int RAMP_SEGMENTS = 6;

        static NumberPlan of(Column.Numbers column, NumberBins bins, LearnOptions options) {
            double chosen = options.baseline().getOrDefault(column.name(), bins.median());
            return new NumberPlan(
                    bins,
                    column.trueOrFalse() ? (chosen > 0.5 ? 1 : 0) : chosen,
                    options.monotone().getOrDefault(column.name(), 0),
                    Shape.rising(bins.valueBins(), RAMP_SEGMENTS));
        }
    }

    private final NumberPlan plan;

    NumberTable(String name, NumberPlan plan, BinningRules rules) {
        super(name, plan.bins(), rules);
        this.plan = plan;
    }

    NumberPlan plan() {
        return plan;
    }

    @Override
    int baselineBin() {
        return plan.bins().binOf(plan.baseline());
    }

    @Override
    CellAxis axis() {
        return CellAxis.values(
                column(),
                IntStream.range(0, column().valueBins()).toArray(),
                baselineBin(),
                plan.bins()::threshold,
                plan.direction());
    }

    @Override
    double[] proposeForValues(GradientHistogram histogram, double dispersion) {
        List<Shape> shapes = plan.shapes();
        double[] rise = new double[shapes.size()];
        double[] logOdds = new double[shapes.size()];
        for (int index = 0; index < rise.length; index++) {
            Shape shape = shapes.get(index);
            GradientSums contrast = histogram.along(histogram.centred(shape.heights()));
            rise[index] = allowed(shape.heights(), contrast.gradient() / (contrast.hessian() + RIDGE));
            logOdds[index] = Blend.logRatio(rise[index] * contrast.gradient(), dispersion) + shape.logPrior();
        }
        Blend blend = new Blend(logOdds);
        double rate = Blend.rate(blend.evidence());
        double[] step = new double[histogram.cells()];
        for (int index = 0; index < rise.length; index++) {
            double amount = rate * blend.weight(index) * rise[index];
            double[] heights = shapes.get(index).heights();
            for (int bin = 0; bin < step.length; bin++) {
                step[bin] += amount * heights[bin];
            }
        }
        return step;
    }

    /** Under a constraint, a step may take back what earlier ones added at each of its cuts, and no more. */
    private double allowed(double[] heights, double rise) {
        int direction = plan.direction();
        if (direction * rise >= 0) {
            return rise;
        }
        double undo = Math.abs(rise);
        for (int cut = 0; cut < heights.length - 1; cut++) {
            if (heights[cut + 1] > heights[cut]) {
                undo = Math.min(undo, direction * (values[cut + 1] - values[cut]) / (heights[cut + 1] - heights[cut]));
            }
        }
        return -direction * Math.max(0, undo);
    }
}
