package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.List;

/** The interaction of two features on a coarse grid, boosted with a blend of the products of their shapes. */
final class PairGrid extends BoostedTable {
    private static final int RAMP_SEGMENTS = 3;

    /** The log of the odds against a pair having more to learn: the search picked it from many, partly by luck. */
    private static final double SCEPTICISM = 2.5;

    private final CellAxis first;
    private final CellAxis second;
    private final int columns;

    PairGrid(CellAxis first, CellAxis second) {
        super(first.cells() * second.cells());
        this.first = first;
        this.second = second;
        columns = second.cells();
    }

    CellAxis first() {
        return first;
    }

    CellAxis second() {
        return second;
    }

    @Override
    char[] cellOfRow(char[] scratch) {
        char[] firstBins = first.column().binOfRow();
        char[] secondBins = second.column().binOfRow();
        for (int row = 0; row < scratch.length; row++) {
            scratch[row] = (char) (first.cellOfBin(firstBins[row]) * columns + second.cellOfBin(secondBins[row]));
        }
        return scratch;
    }

    /** How strongly the residuals ask for this pair. */
    double evidence(GradientHistogram histogram, double dispersion) {
        return new Candidates(histogram, dispersion).blend.evidence();
    }

    @Override
    double[] propose(GradientHistogram histogram, double dispersion) {
        return new Candidates(histogram, dispersion).blended();
    }

    /** Trees that are each monotone cannot single out a middle category, so a constrained partner rules those out. */
    private static List<Shape> shapes(CellAxis axis, CellAxis partner) {
        return axis.column() instanceof CategoryBins && partner.direction() == 0
                ? Shape.unordered(axis.cells())
                : Shape.rising(axis.cells(), RAMP_SEGMENTS);
    }

    /** A twist for every shape of the first axis with every shape of the second. */
    private final class Candidates {
        private final List<Shape> firstShapes = shapes(first, second);
        private final List<Shape> secondShapes = shapes(second, first);
        private final Twist[] twists = new Twist[firstShapes.size() * secondShapes.size()];
        private final Blend blend;

        Candidates(GradientHistogram histogram, double dispersion) {
            double[] logOdds = new double[twists.length];
            int candidate = 0;
            for (Shape down : firstShapes) {
                Moments.ByColumn byColumn = new Moments.ByColumn(histogram, down.heights());
                for (Shape across : secondShapes) {
                    Twist twist = Twist.best(byColumn.with(across.heights()), first.direction(), second.direction());
                    twists[candidate] = twist;
                    logOdds[candidate++] = twist.gain() / dispersion / 2 + down.logPrior() + across.logPrior();
                }
            }
            blend = new Blend(logOdds);
        }

        double[] blended() {
            double rate = Blend.rate(blend.evidence() - SCEPTICISM);
            double[] step = new double[values.length];
            int candidate = 0;
            for (Shape down : firstShapes) {
                // Summing over the second axis's shapes first keeps the work linear in each axis.
                double[] slope = new double[columns];
                double[] level = new double[columns];
                for (Shape across : secondShapes) {
                    Twist twist = twists[candidate];
                    double amount = rate * blend.weight(candidate++) * twist.amount();
                    for (int column = 0; column < columns; column++) {
                        double part = amount * (across.heights()[column] - twist.secondPivot());
                        slope[column] += part;
                        level[column] -= part * twist.firstPivot();
                    }
                }
                for (int cell = 0; cell < step.length; cell++) {
                    step[cell] += slope[cell % columns] * down.heights()[cell / columns] + level[cell % columns];
                }
            }
            return step;
        }
    }
}
