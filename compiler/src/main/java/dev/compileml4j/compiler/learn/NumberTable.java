package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.binning.Trend;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.Residuals;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A number column's effect, boosted with a blend of all its shapes. */
final class NumberTable extends ColumnTable {
    /** Firmer than for other steps, because the outermost cuts leave only a handful of rows on one side. */
    private static final double RIDGE = 10;

    /** A bump is narrow by nature, and would never show under the firmer one. */
    private static final double BUMP_RIDGE = 2;

    private static final int RAMP_SEGMENTS = 6;
    private static final int WIDEST_BUMP = 3;

    private final NumberBins bins;
    private final List<Shape> shapes;

    /** By value bin, the hessian of its rows when the table was last boosted. */
    private final double[] weights;

    private Trend trend;
    private boolean jagged;
    private CellAxis axis;

    NumberTable(ColumnPlan plan, SizeLimits limits) {
        super(plan, limits);
        bins = (NumberBins) plan.bins();
        shapes = Shape.risingOrBumps(bins.valueBins(), RAMP_SEGMENTS, WIDEST_BUMP);
        weights = Arrays.copyOf(plan.cases(), bins.valueBins());
        trend = Trend.monotone(plan.direction().orElse(0));
        axis = CellAxis.values(
                bins,
                IntStream.range(0, bins.valueBins()).toArray(),
                baselineBin(),
                bins::threshold,
                trend.direction());
        impute();
    }

    @Override
    int baselineBin() {
        return bins.binOf(plan().baseline());
    }

    @Override
    CellAxis axis() {
        return axis;
    }

    @Override
    void settleAxis(GradientHistogram byBin) {
        axis = withoutSmallCells(axis, byBin);
    }

    /** By value bin. */
    double[] ordinaryValues() {
        return Arrays.copyOf(values, bins.valueBins());
    }

    /** From here on the table follows a trend. With {@code inPairsToo}, the trend is monotone, and so is the whole score. */
    void follow(Trend chosen, boolean inPairsToo, double[] weights) {
        trend = chosen;
        axis = axis.withDirection(inPairsToo ? chosen.direction() : 0);
        double[] change = spread(chosen.correction(ordinaryValues(), weights));
        Arrays.setAll(values, bin -> values[bin] + change[bin]);
    }

    /** From here on each bin may also move by itself, as a label does. That suits a column whose single values matter. */
    void allowJagged() {
        jagged = true;
    }

    @Override
    boolean addsTwoSteps() {
        return jagged;
    }

    /** The mean in each cell of a grid's axis, of some values by bin. */
    double[] meansByCell(CellAxis coarse, double[] byBin) {
        double[] mean = new double[coarse.cells()];
        double[] weight = new double[coarse.cells()];
        for (int bin = 0; bin < weights.length; bin++) {
            int cell = coarse.cellOfBin(bin);
            weight[cell] += weights[bin];
            mean[cell] += (byBin[bin] - mean[cell]) * (weight[cell] > 0 ? weights[bin] / weight[cell] : 1);
        }
        return mean;
    }

    /** Takes a change against its trend, by the cells of a grid's axis, as nearly as it can while it follows that trend. */
    void giveUp(CellAxis coarse, double[] byCell, Residuals residuals) {
        double[] wanted = ordinaryValues();
        Arrays.setAll(wanted, bin -> wanted[bin] + byCell[coarse.cellOfBin(bin)]);
        double[] change = trend.correction(wanted, weights);
        Arrays.setAll(change, bin -> change[bin] + byCell[coarse.cellOfBin(bin)]);
        double mean = IntStream.range(0, change.length)
                        .mapToDouble(bin -> weights[bin] * change[bin])
                        .sum()
                / Math.max(Arrays.stream(weights).sum(), Double.MIN_NORMAL);
        // The flagged bins are imputed in the grid, so they give up what the baseline does.
        double[] step = new double[values.length];
        Arrays.setAll(step, bin -> change[bin < change.length ? bin : baselineBin()] - mean);
        Arrays.setAll(values, bin -> values[bin] + step[bin]);
        residuals.add(bins.binOfRow(), step);
    }

    @Override
    double evidenceOfValues(GradientHistogram valueBins, double dispersion) {
        return new Candidates(valueBins).blend(gain -> gain / dispersion / 2).evidence();
    }

    @Override
    double[] proposeForValues(GradientHistogram histogram, double dispersion) {
        Arrays.setAll(weights, histogram::hessian);
        Candidates candidates = new Candidates(histogram);
        Blend blend = candidates.blend(gain -> Blend.logRatio(gain, dispersion));
        double rate = Blend.rate(blend.evidence());
        // Built as the change across each cut, so that a step costs one addition.
        double[] step = new double[histogram.cells()];
        for (int index = 0; index < shapes.size(); index++) {
            Shape shape = shapes.get(index);
            double amount = rate * blend.weight(index) * candidates.rise[index];
            for (int bin = shape.from() + 1; bin <= Math.min(shape.to() + 1, step.length - 1); bin++) {
                step[bin] += amount * (shape.height(bin) - shape.height(bin - 1));
            }
        }
        for (int bin = 1; bin < step.length; bin++) {
            step[bin] += step[bin - 1];
        }
        if (jagged) {
            new CellEffects(histogram, dispersion).addTo(step, 0);
        }
        return step;
    }

    /** Newton's step and its gain, for each shape. */
    private final class Candidates {
        private final double[] rise = new double[shapes.size()];
        private final double[] gain = new double[shapes.size()];

        Candidates(GradientHistogram histogram) {
            int cells = histogram.cells();
            double[] gradientFrom = new double[cells + 1];
            double[] hessianFrom = new double[cells + 1];
            for (int cell = cells - 1; cell >= 0; cell--) {
                gradientFrom[cell] = gradientFrom[cell + 1] + histogram.gradient(cell);
                hessianFrom[cell] = hessianFrom[cell + 1] + histogram.hessian(cell);
            }
            double total = Math.max(hessianFrom[0], Double.MIN_NORMAL);
            for (int index = 0; index < rise.length; index++) {
                Shape shape = shapes.get(index);
                int tail = shape.bump() ? cells : shape.to() + 1;
                double gradient = gradientFrom[tail];
                double heights = hessianFrom[tail];
                double squares = hessianFrom[tail];
                for (int cell = shape.from() + 1; cell <= shape.to(); cell++) {
                    double height = shape.height(cell);
                    gradient += histogram.gradient(cell) * height;
                    heights += histogram.hessian(cell) * height;
                    squares += histogram.hessian(cell) * height * height;
                }
                gradient -= gradientFrom[0] * heights / total;
                double hessian = Math.max(0, squares - heights * heights / total);
                rise[index] = allowed(shape, gradient / (hessian + (shape.bump() ? BUMP_RIDGE : RIDGE)));
                gain[index] = rise[index] * gradient;
            }
        }

        Blend blend(DoubleUnaryOperator logRatioOfGain) {
            double[] logOdds = new double[gain.length];
            Arrays.setAll(
                    logOdds,
                    index -> logRatioOfGain.applyAsDouble(gain[index])
                            + shapes.get(index).logPrior());
            return new Blend(logOdds);
        }
    }

    /** Against the trend, a step may take back what earlier ones added at each of its cuts, and no more. */
    private double allowed(Shape shape, double rise) {
        double size = Math.abs(rise);
        for (int cut = shape.from();
                trend.direction() != 0 && cut <= Math.min(shape.to(), bins.valueBins() - 2);
                cut++) {
            int slope = trend.slopeAt(cut);
            double against = -slope * Math.signum(rise) * (shape.height(cut + 1) - shape.height(cut));
            if (against > 0) {
                size = Math.min(size, Math.max(0, slope * (values[cut + 1] - values[cut])) / against);
            }
        }
        return Math.copySign(size, rise);
    }
}
