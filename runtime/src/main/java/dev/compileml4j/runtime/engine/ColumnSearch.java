package dev.compileml4j.runtime.engine;

import static dev.compileml4j.runtime.engine.CoarseSteps.BIN_BITS;
import static dev.compileml4j.runtime.engine.CoarseSteps.DROPPED_BITS;

import java.util.Optional;

/**
 * Finds the bins and the effects of one column of values at a time, by its {@link CoarseSteps} where it has them. For one
 * thread.
 */
final class ColumnSearch {
    private static final int WITHOUT_SIGN = (1 << 30) - 1;
    private static final int INFINITY = (int) (Double.doubleToRawLongBits(Double.POSITIVE_INFINITY) >> DROPPED_BITS);

    private final ColumnTables tables;
    private final Binner[] binners;
    private final int[] keys;

    ColumnSearch(ColumnTables tables, Binner[] binners, int capacity) {
        this.tables = tables;
        this.binners = binners;
        this.keys = new int[capacity];
    }

    /** Fills {@code bins}, and adds each effect to {@code into}. NaN stands for the baseline. */
    void addEffects(int feature, double[] values, int offset, int rows, int[] bins, int[] into) {
        Optional<CoarseSteps> coarse = tables.coarseSteps.get(feature);
        if (coarse.isEmpty()) {
            searchEach(binners[feature], tables.effectsMicro[feature], values, offset, rows, bins, into);
            return;
        }
        // Until the split, the array of bins holds tallies.
        CoarseSteps steps = coarse.get();
        int shortRows = leadingBitsWhileShort(values, offset, keys, rows);
        boolean allShort = shortRows == rows;
        leadingBits(values, offset, keys, shortRows, rows);
        int[] bars = allShort ? steps.shortBars : steps.safeBars;
        startTallies(keys, steps, bars[0], bins, rows);
        for (int at = 1; at < bars.length; at += CoarseSteps.GROUP) {
            addSteps(keys, bars, steps.steps, at, bins, rows);
        }
        split(bins, into, rows);
        if (!allShort) {
            settleTies(binners[feature], tables.effectsMicro[feature], values, offset, rows, bins, into);
        }
    }

    private static void searchEach(
            Binner binner, int[] effectOfBin, double[] values, int offset, int rows, int[] bins, int[] into) {
        for (int r = 0; r < rows; r++) {
            int bin = binner.bin(values[offset + r]);
            bins[r] = bin;
            into[r] += effectOfBin[bin];
        }
    }

    /** Stops at the first value that is not short, and returns the number before it. */
    private static int leadingBitsWhileShort(double[] values, int offset, int[] leading, int rows) {
        for (int r = 0; r < rows; r++) {
            long bits = Double.doubleToRawLongBits(values[offset + r]);
            if (!CoarseSteps.isShort(bits)) {
                return r;
            }
            leading[r] = (int) (bits >> DROPPED_BITS);
        }
        return rows;
    }

    private static void leadingBits(double[] values, int offset, int[] leading, int from, int to) {
        for (int r = from; r < to; r++) {
            leading[r] = (int) (Double.doubleToRawLongBits(values[offset + r]) >> DROPPED_BITS);
        }
    }

    /** All ones for NaN, unless only its dropped bits tell it from an infinity. It is then not short. */
    private static int missing(int leadingBits) {
        return (INFINITY - (leadingBits & WITHOUT_SIGN)) >> 31;
    }

    /**
     * Turns the leading bits into keys, and takes the first step. A missing value starts at the baseline, and stays there
     * because it gets the lowest key.
     */
    private static void startTallies(int[] leading, CoarseSteps steps, int firstBar, int[] tallies, int rows) {
        int lowest = steps.lowestTally;
        int upToBaseline = steps.baselineTally - lowest;
        int firstStep = steps.steps[0];
        for (int r = 0; r < rows; r++) {
            int bits = leading[r];
            int missing = missing(bits);
            int key = CoarseSteps.key(bits | missing);
            tallies[r] = lowest + (missing & upToBaseline) + (((firstBar - key) >> 31) & firstStep);
            leading[r] = key;
        }
    }

    private static void addSteps(int[] keys, int[] bars, int[] steps, int at, int[] tallies, int rows) {
        int bar0 = bars[at];
        int bar1 = bars[at + 1];
        int bar2 = bars[at + 2];
        int bar3 = bars[at + 3];
        int step0 = steps[at];
        int step1 = steps[at + 1];
        int step2 = steps[at + 2];
        int step3 = steps[at + 3];
        for (int r = 0; r < rows; r++) {
            int key = keys[r];
            tallies[r] = tallies[r]
                    + (((bar0 - key) >> 31) & step0)
                    + (((bar1 - key) >> 31) & step1)
                    + (((bar2 - key) >> 31) & step2)
                    + (((bar3 - key) >> 31) & step3);
        }
    }

    /** Adds the effects, and leaves the bins. */
    private static void split(int[] tallies, int[] into, int rows) {
        for (int r = 0; r < rows; r++) {
            int tally = tallies[r];
            into[r] += tally >> BIN_BITS;
            tallies[r] = tally & ((1 << BIN_BITS) - 1);
        }
    }

    /** Searches again for the few values whose keys could not tell them from a threshold just below. */
    private static void settleTies(
            Binner binner, int[] effectOfBin, double[] values, int offset, int rows, int[] bins, int[] into) {
        for (int r = binner.firstOutside(values, offset, bins, 0, rows);
                r < rows;
                r = binner.firstOutside(values, offset, bins, r + 1, rows)) {
            int bin = binner.bin(values[offset + r]);
            into[r] += effectOfBin[bin] - effectOfBin[bins[r]];
            bins[r] = bin;
        }
    }
}
