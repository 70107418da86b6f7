package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.tables.FeatureTable;
import dev.compileml4j.runtime.tables.PairTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Pairs' interactions, each looked up by its two features' bins. They share their arrays, to touch few cache lines. */
final class Grids {
    final int[] first;
    final int[] second;

    /** Where each grid's offsets start, for its first feature's bins and for its second's. */
    private final int[] rowsAt;

    private final int[] columnsAt;
    /** A row's offset and a column's add up to the index of a cell. */
    private final int[] offsets;

    private final long[] cellsMicro;

    Grids(List<PairTable> pairs, List<FeatureTable> features) {
        first = pairs.stream().mapToInt(PairTable::first).toArray();
        second = pairs.stream().mapToInt(PairTable::second).toArray();
        rowsAt = new int[pairs.size()];
        columnsAt = new int[pairs.size()];
        cellsMicro = pairs.stream()
                .flatMap(pair -> Arrays.stream(pair.gridMicro()))
                .flatMapToLong(Arrays::stream)
                .toArray();
        IntStream.Builder allOffsets = IntStream.builder();
        int offsetCount = 0;
        int cellCount = 0;
        for (int grid = 0; grid < first.length; grid++) {
            int[] rowCuts = pairs.get(grid).firstCuts();
            int[] columnCuts = pairs.get(grid).secondCuts();
            rowsAt[grid] = offsetCount;
            for (int bin = 0; bin < features.get(first[grid]).binCount(); bin++, offsetCount++) {
                allOffsets.add(cellCount + PairTable.cellOf(rowCuts, bin) * (columnCuts.length + 1));
            }
            columnsAt[grid] = offsetCount;
            for (int bin = 0; bin < features.get(second[grid]).binCount(); bin++, offsetCount++) {
                allOffsets.add(PairTable.cellOf(columnCuts, bin));
            }
            cellCount += (rowCuts.length + 1) * (columnCuts.length + 1);
        }
        offsets = allOffsets.build().toArray();
    }

    static long bytes(PairTable pair, List<FeatureTable> features) {
        long bins = features.get(pair.first()).binCount()
                + (long) features.get(pair.second()).binCount();
        return pair.cellCount() * Long.BYTES + bins * Integer.BYTES;
    }

    /** The sum of one row's interactions. */
    long sumMicro(int[] bins) {
        long sum = 0;
        for (int grid = 0; grid < first.length; grid++) {
            sum += micro(grid, bins[first[grid]], bins[second[grid]]);
        }
        return sum;
    }

    /** Adds one row's interactions to the contributions of their features, and returns their sum. */
    long share(int[] bins, long[] halfMicro) {
        long sum = 0;
        for (int grid = 0; grid < first.length; grid++) {
            int i = first[grid];
            int j = second[grid];
            long micro = micro(grid, bins[i], bins[j]);
            halfMicro[i] += micro;
            halfMicro[j] += micro;
            sum += micro;
        }
        return sum;
    }

    private long micro(int grid, int firstBin, int secondBin) {
        return cellsMicro[offsets[rowsAt[grid] + firstBin] + offsets[columnsAt[grid] + secondBin]];
    }

    /** Adds one grid's interaction, which must fit an int, to a column. */
    void addColumn(int grid, int[][] bins, int[] into, int rows) {
        int[] firstBins = bins[first[grid]];
        int[] secondBins = bins[second[grid]];
        int rowAt = rowsAt[grid];
        int columnAt = columnsAt[grid];
        for (int r = 0; r < rows; r++) {
            into[r] += (int) cellsMicro[offsets[rowAt + firstBins[r]] + offsets[columnAt + secondBins[r]]];
        }
    }
}
