package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One feature of the artifact as a row of ascending cells, each of which holds some of its column's bins. */
final class CellAxis {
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

    private final Feature feature;
    private final int[] cellOfBin;

    /** Which of the feature's possible cuts lies above each cell but the last. */
    private final int[] cuts;

    private final int direction;

    private CellAxis(Feature feature, int[] cellOfBin, int[] cuts, int direction) {
        this.feature = feature;
        this.cellOfBin = cellOfBin;
        this.cuts = cuts;
        this.direction = direction;
    }

    /** A column's own feature with a cell for each value bin. Bins held apart are imputed. */
    static CellAxis values(BinnedColumn column, int[] cellOfValueBin, int baselineBin, int direction) {
        int[] cellOfBin = Arrays.copyOf(cellOfValueBin, column.bins());
        Arrays.fill(cellOfBin, column.valueBins(), column.bins(), cellOfValueBin[baselineBin]);
        int[] cuts = IntStream.range(0, column.valueBins() - 1).toArray();
        return new CellAxis(new Feature(column, Feature.OWN), cellOfBin, cuts, direction);
    }

    static CellAxis flag(BinnedColumn column, int bin) {
        int[] cellOfBin = new int[column.bins()];
        cellOfBin[bin] = 1;
        return new CellAxis(new Feature(column, bin), cellOfBin, new int[1], 0);
    }

    Feature feature() {
        return feature;
    }

    BinnedColumn column() {
        return feature.column();
    }

    int direction() {
        return direction;
    }

    int cells() {
        return cuts.length + 1;
    }

    int cellOfBin(int bin) {
        return cellOfBin[bin];
    }

    int cellOfRow(int row) {
        return cellOfBin[column().binOfRow()[row]];
    }

    /** The feature's cut just above a cell. */
    int cutAbove(int cell) {
        return cuts[cell];
    }

    CellAxis unconstrained() {
        return new CellAxis(feature, cellOfBin, cuts, 0);
    }

    /** Moves the rows that go left to the front of {@code rows[from..to)}, and returns where the others start. */
    int partition(int lastLeftCell, int[] rows, int from, int to) {
        char[] binOfRow = column().binOfRow();
        int middle = from;
        for (int index = from; index < to; index++) {
            // Always swapping leaves no branch to mispredict.
            int row = rows[index];
            rows[index] = rows[middle];
            rows[middle] = row;
            middle += (cellOfBin[binOfRow[row]] - lastLeftCell - 1) >>> 31;
        }
        return middle;
    }

    /** From a histogram by the column's bins to one by cells. */
    GradientHistogram regroup(GradientHistogram byBin) {
        return byBin.regroup(cellOfBin, cells());
    }

    /** Merges neighbouring cells, keeping only the cuts above the given ones, which ascend. */
    CellAxis keepingCutsAbove(int[] keptCells) {
        int[] merged = Arrays.stream(cellOfBin)
                .map(cell -> {
                    int found = Arrays.binarySearch(keptCells, cell);
                    return found >= 0 ? found : -found - 1;
                })
                .toArray();
        return new CellAxis(
                feature,
                merged,
                Arrays.stream(keptCells).map(cell -> cuts[cell]).toArray(),
                direction);
    }

    /** Merges cells into about {@code wanted} of similar weight. */
    CellAxis coarsened(GradientHistogram byBin, int wanted) {
        return keepingCutsAbove(regroup(byBin).evenCuts(wanted));
    }
}
