package dev.compileml4j.runtime.tables;

import java.util.Arrays;
import java.util.List;

/**
 * What two features add to the raw score only together, as a sum of corners or as the grid that they make.
 *
 * @param first the lower feature index
 */
public record PairTable(int first, int second, int firstBaselineBin, int secondBaselineBin, List<Corner> corners) {
    public PairTable {
        corners = List.copyOf(corners);
    }

    /** The first feature's cuts that bound the grid's rows: row {@code r} ends at, and includes, cut {@code r}. */
    public int[] firstCuts() {
        return corners.stream().mapToInt(Corner::firstCut).distinct().sorted().toArray();
    }

    /** Likewise, the second feature's cuts that bound the grid's columns. */
    public int[] secondCuts() {
        return corners.stream().mapToInt(Corner::secondCut).distinct().sorted().toArray();
    }

    /** The size of {@link #gridMicro}, which may be the square of the number of corners. */
    public long cellCount() {
        return (firstCuts().length + 1L) * (secondCuts().length + 1L);
    }

    /** The interaction by row and column. */
    public long[][] gridMicro() {
        int[] rowCuts = firstCuts();
        int[] columnCuts = secondCuts();
        long[][] grid = new long[rowCuts.length + 1][columnCuts.length + 1];
        for (Corner corner : corners) {
            int row = nearestAcross(rowCuts, corner.firstCut(), firstBaselineBin);
            int column = nearestAcross(columnCuts, corner.secondCut(), secondBaselineBin);
            grid[row][column] += corner.weightMicro();
        }
        int baselineRow = cellOf(rowCuts, firstBaselineBin);
        int baselineColumn = cellOf(columnCuts, secondBaselineBin);
        for (long[] row : grid) {
            Steps.accumulateOutward(row.length, baselineColumn, (to, from) -> row[to] += row[from]);
        }
        Steps.accumulateOutward(
                grid.length, baselineRow, (to, from) -> Arrays.setAll(grid[to], c -> grid[to][c] + grid[from][c]));
        return grid;
    }

    /** The row or column, among these cuts, of one of the feature's bins. */
    public static int cellOf(int[] cuts, int bin) {
        int found = Arrays.binarySearch(cuts, bin);
        return found >= 0 ? found : -found - 1;
    }

    private static int nearestAcross(int[] cuts, int cut, int baselineBin) {
        return cellOf(cuts, Steps.nearestBinAcross(cut, baselineBin));
    }
}
