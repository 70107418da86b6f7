package dev.compileml4j.stats.ranking;

import java.util.Arrays;

/** Puts rows in the order of their values, in time in proportion to their number. */
final class RadixOrder {
    /** An entry of the sort is a long, with its row in these last bits and as much of its key as fits before them. */
    private static final int ROW_BITS = 31;

    private static final long ROW_MASK = (1L << ROW_BITS) - 1;
    private static final int DIGIT_BITS = 11;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

    private RadixOrder() {}

    /** The rows whose values are not NaN, from the least value up. Equal values keep the order of their rows. */
    static int[] of(double[] values) {
        long[] entries = new long[values.length];
        int count = fill(entries, values);
        long[] spare = new long[count];
        byDigit(entries, spare, count, ROW_BITS);
        byDigit(spare, entries, count, ROW_BITS + DIGIT_BITS);
        byDigit(entries, spare, count, ROW_BITS + 2 * DIGIT_BITS);
        return rowsOf(spare, values);
    }

    private static int fill(long[] entries, double[] values) {
        int count = 0;
        for (int row = 0; row < values.length; row++) {
            if (!Double.isNaN(values[row])) {
                entries[count++] = (keyOf(values[row]) & ~ROW_MASK) | row;
            }
        }
        return count;
    }

    /** Without a sign, keys are in the order of their values. Adding zero turns -0.0 into 0.0. */
    private static long keyOf(double value) {
        long bits = Double.doubleToRawLongBits(value + 0.0);
        return bits ^ ((bits >> 63) | Long.MIN_VALUE);
    }

    private static void byDigit(long[] from, long[] to, int count, int shift) {
        int[] next = starts(from, count, shift);
        for (int at = 0; at < count; at++) {
            to[next[(int) (from[at] >>> shift) & DIGIT_MASK]++] = from[at];
        }
    }

    private static int[] starts(long[] entries, int count, int shift) {
        int[] starts = new int[DIGIT_MASK + 2];
        for (int at = 0; at < count; at++) {
            starts[((int) (entries[at] >>> shift) & DIGIT_MASK) + 1]++;
        }
        for (int digit = 0; digit <= DIGIT_MASK; digit++) {
            starts[digit + 1] += starts[digit];
        }
        return starts;
    }

    private static int[] rowsOf(long[] entries, double[] values) {
        int[] rows = new int[entries.length];
        int tiedFrom = 0;
        for (int at = 0; at < entries.length; at++) {
            rows[at] = (int) (entries[at] & ROW_MASK);
            if (at + 1 == entries.length || (entries[at] ^ entries[at + 1]) >>> ROW_BITS != 0) {
                if (at > tiedFrom) {
                    breakTie(rows, tiedFrom, at + 1, values, entries);
                }
                tiedFrom = at + 1;
            }
        }
        return rows;
    }

    /** These rows' values agree to about six digits. Their entries are free now, and take the rest of their keys. */
    private static void breakTie(int[] rows, int from, int to, double[] values, long[] entries) {
        boolean inOrder = true;
        for (int at = from; at < to; at++) {
            entries[at] = ((keyOf(values[rows[at]]) & ROW_MASK) << ROW_BITS) | rows[at];
            inOrder &= at == from || entries[at - 1] < entries[at];
        }
        if (!inOrder) {
            Arrays.sort(entries, from, to);
            for (int at = from; at < to; at++) {
                rows[at] = (int) (entries[at] & ROW_MASK);
            }
        }
    }
}
