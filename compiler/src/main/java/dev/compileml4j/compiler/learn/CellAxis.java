package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.binning.Thresholds;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.RegroupedBins;
import dev.compileml4j.stats.logistic.RowBins;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * One feature of the artifact as a row of ascending cells, each of which holds some of its column's bins.
 *
 * @param cuts the threshold above each cell but the last
 */
@SuppressWarnings("ArrayRecordComponent") // Axes are never compared, and nobody changes their arrays.
record CellAxis(Feature feature, int[] cellOfBin, double[] cuts, int direction) {
    /**
     * A column's own feature, or the flag of one of its bins.
     *
     * @param flagBin {@link #OWN} for the column's own feature
     */
    record Feature(BinnedColumn column, int flagBin) {
        static final int OWN = -1;

        boolean isFlag() {
            return flagBin != OWN;
        }
    }

    /** A column's own feature with a cell for each value bin. Bins held apart are imputed. */
    static CellAxis values(
            BinnedColumn column, int[] cellOfValueBin, int baselineBin, IntToDoubleFunction cutAbove, int direction) {
        int[] cellOfBin = Arrays.copyOf(cellOfValueBin, column.bins());
        Arrays.fill(cellOfBin, column.valueBins(), column.bins(), cellOfValueBin[baselineBin]);
        double[] cuts =
                IntStream.range(0, column.valueBins() - 1).mapToDouble(cutAbove).toArray();
        return new CellAxis(new Feature(column, Feature.OWN), cellOfBin, cuts, direction);
    }

    static CellAxis flag(BinnedColumn column, int bin, double cut) {
        int[] cellOfBin = new int[column.bins()];
        cellOfBin[bin] = 1;
        return new CellAxis(new Feature(column, bin), cellOfBin, new double[] {cut}, 0);
    }

    BinnedColumn column() {
        return feature.column();
    }

    int cells() {
        return cuts.length + 1;
    }

    int cellOfBin(int bin) {
        return cellOfBin[bin];
    }

    RegroupedBins cellOfRow() {
        return new RegroupedBins(column().binOfRow(), cellOfBin, cells());
    }

    /** A value that passes the same cuts as the row's own does. */
    double valueOfRow(int row) {
        return cutAbove(cellOfBin[column().binOfRow().at(row)]);
    }

    /** Infinite beyond the first and the last cut. */
    double cutAbove(int cell) {
        if (cell < 0) {
            return Double.NEGATIVE_INFINITY;
        }
        return cell < cuts.length ? cuts[cell] : Double.POSITIVE_INFINITY;
    }

    CellAxis withDirection(int other) {
        return new CellAxis(feature, cellOfBin, cuts, other);
    }

    /** Moves the rows that go left to the front of {@code rows[from..to)}, and returns where the others start. */
    int partition(double threshold, int[] rows, int from, int to) {
        int lastLeftCell = Thresholds.binOf(cuts, threshold);
        RowBins binOfRow = column().binOfRow();
        int middle = from;
        for (int index = from; index < to; index++) {
            // Always swapping leaves no branch to mispredict.
            int row = rows[index];
            rows[index] = rows[middle];
            rows[middle] = row;
            middle += (cellOfBin[binOfRow.at(row)] - lastLeftCell - 1) >>> 31;
        }
        return middle;
    }

    /** From a histogram by the column's bins to one by cells. */
    GradientHistogram regroup(GradientHistogram byBin) {
        return byBin.regroup(cellOfBin, cells());
    }

    /** Merges neighbouring cells, keeping only the cuts above the given ones, which ascend. */
    CellAxis keepingCutsAbove(int[] keptCells) {
        double[] kept = Arrays.stream(keptCells).mapToDouble(this::cutAbove).toArray();
        int[] merged = Arrays.stream(cellOfBin)
                .map(cell -> Thresholds.binOf(kept, cutAbove(cell)))
                .toArray();
        return new CellAxis(feature, merged, kept, direction);
    }

    /** Merges cells into about {@code wanted} of similar weight. */
    CellAxis coarsened(GradientHistogram byBin, int wanted) {
        return keepingCutsAbove(regroup(byBin).evenCuts(wanted));
    }
}
