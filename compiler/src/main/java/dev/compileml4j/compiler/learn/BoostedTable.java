package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.Residuals;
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

    /** Each row's cell, in an array of the term's own or in {@code scratch}. */
    abstract char[] cellOfRow(char[] scratch);

    /** Takes one step towards the residuals. */
    abstract void boost(Residuals residuals, char[] scratch);

    final GradientHistogram histogram(Residuals residuals, char[] scratch) {
        return residuals.histogram(cellOfRow(scratch), values.length);
    }

    /** Adds a change to each cell, centred, together with Newton's step for the intercept. */
    final void take(double[] change, GradientHistogram histogram, Residuals residuals, char[] cellOfRow) {
        double[] step = histogram.centred(change);
        double intercept = histogram.total().step();
        double[] taken = Residuals.limited(
                Arrays.stream(step).map(value -> value + intercept).toArray());
        Arrays.setAll(values, cell -> values[cell] + taken[cell]);
        residuals.add(cellOfRow, taken);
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
