package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.tables.Corner;
import dev.compileml4j.runtime.tables.PairTable;

/**
 * A corner in a form that needs no branch: {@code (cut - bin) ^ flip} is negative when a bin lies across a cut from the
 * baseline, where the flip is all ones for a baseline above the cut.
 */
record CornerTerm(int first, int firstCut, int firstFlip, int second, int secondCut, int secondFlip, long weightMicro) {
    static CornerTerm of(PairTable pair, Corner corner) {
        return new CornerTerm(
                pair.first(),
                corner.firstCut(),
                (corner.firstCut() - pair.firstBaselineBin()) >> 31,
                pair.second(),
                corner.secondCut(),
                (corner.secondCut() - pair.secondBaselineBin()) >> 31,
                corner.weightMicro());
    }

    long micro(int firstBin, int secondBin) {
        return weightMicro & ((((firstCut - firstBin) ^ firstFlip) & ((secondCut - secondBin) ^ secondFlip)) >> 31);
    }

    /** Adds {@link #micro}, which must fit an int, to a column. A loop for each kind of quadrant saves the flips. */
    void addColumn(int[][] bins, int[] into, int rows) {
        int weight = (int) weightMicro;
        if (firstFlip == 0 && secondFlip == 0) {
            addAboveBoth(bins[first], firstCut, bins[second], secondCut, weight, into, rows);
        } else if (firstFlip == 0) {
            addAboveAndBelow(bins[first], firstCut, bins[second], ~secondCut, weight, into, rows);
        } else if (secondFlip == 0) {
            addAboveAndBelow(bins[second], secondCut, bins[first], ~firstCut, weight, into, rows);
        } else {
            addBelowBoth(bins[first], ~firstCut, bins[second], ~secondCut, weight, into, rows);
        }
    }

    // A bin is above a cut if cut - bin is negative, and at or below it if bin + ~cut is.

    private static void addAboveBoth(int[] a, int aCut, int[] b, int bCut, int weight, int[] into, int rows) {
        for (int r = 0; r < rows; r++) {
            into[r] += weight & (((aCut - a[r]) & (bCut - b[r])) >> 31);
        }
    }

    private static void addAboveAndBelow(int[] a, int aCut, int[] b, int bNotCut, int weight, int[] into, int rows) {
        for (int r = 0; r < rows; r++) {
            into[r] += weight & (((aCut - a[r]) & (b[r] + bNotCut)) >> 31);
        }
    }

    private static void addBelowBoth(int[] a, int aNotCut, int[] b, int bNotCut, int weight, int[] into, int rows) {
        for (int r = 0; r < rows; r++) {
            into[r] += weight & (((a[r] + aNotCut) & (b[r] + bNotCut)) >> 31);
        }
    }
}
