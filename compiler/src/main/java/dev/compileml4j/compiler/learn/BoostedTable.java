package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.logistic.RowCells;
import java.util.Arrays;

/** One table of the additive model: a column's main effect, or a pair's grid. */
abstract sealed class BoostedTable permits ColumnTable, PairGrid {

    /** Log-odds by cell. */
    final double[] values;

    private final double[] best;

    BoostedTable(int cells) {
        values = new double[cells];
        best = values.clone();
    }

    /**
     * What a step did.
     *
     * @param gain twice the fall in loss that it promised
     * @param largestMove of any cell, in log-odds
     */
    record Advance(double gain, double largestMove) {}

    /**
     * A table's turn in a pass over the rows.
     *
     * @param movesIntercept whether it takes the step for the intercept, which only one table of a pass may
     * @param pace how many times its usual step it takes
     */
    record Visit(
            Residuals residuals, RowCells cells, GradientHistogram histogram, boolean movesIntercept, double pace) {}

    abstract RowCells cellOfRow();

    /** Whether a step for each cell by itself is added to the blend of shapes. */
    abstract boolean addsTwoSteps();

    /** Takes one step towards the residuals. */
    abstract Advance boost(Visit visit);

    /** Adds a change to each cell, centred, together with Newton's step for the intercept. */
    final Advance take(double[] change, Visit visit) {
        double[] step = visit.histogram.centred(change);
        GradientSums along = visit.histogram.along(step);
        double intercept = visit.movesIntercept ? visit.histogram.total().step() : 0;
        double largest = 0;
        for (int cell = 0; cell < step.length; cell++) {
            step[cell] += intercept;
            largest = Math.max(largest, Math.abs(step[cell]));
        }
        double[] taken = Residuals.limited(step);
        for (int cell = 0; cell < step.length; cell++) {
            values[cell] += taken[cell];
        }
        visit.residuals.add(visit.cells, taken);
        return new Advance(2 * along.gradient() - along.hessian(), largest);
    }

    final void clear() {
        Arrays.fill(values, 0);
    }

    final void keep() {
        System.arraycopy(values, 0, best, 0, values.length);
    }

    /** Returns to the values that were last kept. */
    final void rewind() {
        System.arraycopy(best, 0, values, 0, values.length);
    }
}
