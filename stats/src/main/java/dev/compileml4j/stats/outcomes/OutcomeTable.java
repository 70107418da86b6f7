package dev.compileml4j.stats.outcomes;

import dev.compileml4j.stats.sample.Sampling;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Sums weighted outcomes in numbered cells, such as scores, bands or bins. An outcome is 1 for a bad row and 0 for a good
 * one, or the probability of a bad one. Not thread-safe: give each thread its own table, and merge them.
 *
 * <p>Sums are plain additions in the order given. With outcomes of 0 or 1 and weights of 1 they are exact, so the order
 * does not matter.
 */
public final class OutcomeTable {
    private final long[] rows;
    private final double[] weight;
    private final double[] squaredWeight;
    private final double[] badWeight;

    public OutcomeTable(int cells) {
        rows = new long[cells];
        weight = new double[cells];
        squaredWeight = new double[cells];
        badWeight = new double[cells];
    }

    /** The table of some rows, with one entry a row in each array. It counts an aggregated row as often as it stands for. */
    public static OutcomeTable of(
            int cells, IntUnaryOperator cellOfRow, double[] outcomes, double[] weights, Sampling sampling) {
        OutcomeTable table = new OutcomeTable(cells);
        for (int row = 0; row < outcomes.length; row++) {
            int cell = cellOfRow.applyAsInt(row);
            table.rows[cell] += (long) sampling.counts()[row];
            table.weight[cell] += weights[row];
            table.squaredWeight[cell] += weights[row] * weights[row] / sampling.cases()[row];
            table.badWeight[cell] += weights[row] * outcomes[row];
        }
        return table;
    }

    public void add(int cell, double outcome, double rowWeight) {
        rows[cell]++;
        weight[cell] += rowWeight;
        squaredWeight[cell] += rowWeight * rowWeight;
        badWeight[cell] += rowWeight * outcome;
    }

    /** Takes in the rows of another table with the same cells. */
    public void merge(OutcomeTable other) {
        if (other.size() != size()) {
            throw new IllegalArgumentException("a table of " + size() + " cells cannot take one of " + other.size());
        }
        for (int cell = 0; cell < size(); cell++) {
            rows[cell] += other.rows[cell];
            weight[cell] += other.weight[cell];
            squaredWeight[cell] += other.squaredWeight[cell];
            badWeight[cell] += other.badWeight[cell];
        }
    }

    /** The number of cells. */
    public int size() {
        return rows.length;
    }

    public OutcomeCounts cell(int cell) {
        return new OutcomeCounts(rows[cell], weight[cell], squaredWeight[cell], badWeight[cell]);
    }

    /** An immutable copy of every cell. */
    public List<OutcomeCounts> cells() {
        return IntStream.range(0, size()).mapToObj(this::cell).toList();
    }

    public OutcomeCounts total() {
        return IntStream.range(0, size()).mapToObj(this::cell).reduce(OutcomeCounts.NONE, OutcomeCounts::plus);
    }
}
