package dev.compileml4j.stats.ranking;

import java.util.Arrays;

/**
 * The distinct values of some rows, and each row's index among them. It takes time in proportion to the rows, and is several
 * times faster than sorting the values and then asking {@link DistinctValues#indexOf} for each row.
 */
public final class RankedRows {
    /** The rank of a row whose value is NaN. */
    public static final int NONE = -1;

    /** An entry of the sort is a long, with its row in these last bits and as much of its key as fits before them. */
    private static final int ROW_BITS = 31;

    private static final long ROW_MASK = (1L << ROW_BITS) - 1;
    private static final int DIGIT_BITS = 11;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

    private final DistinctValues distinct;
    private final int[] rankOfRow;

    /** To leave a row out, give it NaN. */
    public RankedRows(double[] values) {
        rankOfRow = new int[values.length];
        long[] entries = new long[values.length];
        int count = 0;
        for (int row = 0; row < values.length; row++) {
            if (Double.isNaN(values[row])) {
                rankOfRow[row] = NONE;
            } else {
                entries[count++] = (keyOf(values[row]) & ~ROW_MASK) | row;
            }
        }
        entries = sortedByFirstBits(entries, count);
        sortTiesByLastBits(entries, count, values);

        int size = 0;
        double previous = Double.NaN;
        for (int at = 0; at < count; at++) {
            int row = rowOf(entries[at]);
            if (values[row] != previous) {
                previous = values[row];
                // This entry's place, and those before it, are done with. They now list where each value starts.
                entries[size++] = (long) at << ROW_BITS | row;
            }
            rankOfRow[row] = size - 1;
        }
        double[] ascending = new double[size];
        int[] rowsBelow = new int[size + 1];
        for (int rank = 0; rank < size; rank++) {
            ascending[rank] = values[rowOf(entries[rank])] + 0.0;
            rowsBelow[rank] = (int) (entries[rank] >>> ROW_BITS);
        }
        rowsBelow[size] = count;
        distinct = new DistinctValues(ascending, rowsBelow);
    }

    /** Without a sign, keys are in the order of their values. Adding zero turns -0.0 into 0.0. */
    private static long keyOf(double value) {
        long bits = Double.doubleToRawLongBits(value + 0.0);
        return bits ^ (bits >> 63 | Long.MIN_VALUE);
    }

    private static int rowOf(long entry) {
        return (int) (entry & ROW_MASK);
    }

    /** A radix sort, from the last digit to the first. */
    private static long[] sortedByFirstBits(long[] entries, int count) {
        long[] from = entries;
        long[] to = new long[count];
        for (int shift = ROW_BITS; shift < Long.SIZE; shift += DIGIT_BITS) {
            int[] next = new int[DIGIT_MASK + 2];
            for (int at = 0; at < count; at++) {
                next[((int) (from[at] >>> shift) & DIGIT_MASK) + 1]++;
            }
            for (int digit = 0; digit <= DIGIT_MASK; digit++) {
                next[digit + 1] += next[digit];
            }
            for (int at = 0; at < count; at++) {
                to[next[(int) (from[at] >>> shift) & DIGIT_MASK]++] = from[at];
            }
            long[] free = from;
            from = to;
            to = free;
        }
        return from;
    }

    /** Values that tie so far agree to six digits. Most are equal, and so in order already. */
    private static void sortTiesByLastBits(long[] entries, int count, double[] values) {
        for (int start = 0, end; start < count; start = end) {
            long firstBits = entries[start] >>> ROW_BITS;
            boolean inOrder = true;
            for (end = start + 1; end < count && entries[end] >>> ROW_BITS == firstBits; end++) {
                inOrder &= values[rowOf(entries[end - 1])] <= values[rowOf(entries[end])];
            }
            if (!inOrder) {
                for (int at = start; at < end; at++) {
                    int row = rowOf(entries[at]);
                    entries[at] = (keyOf(values[row]) & ROW_MASK) << ROW_BITS | row;
                }
                Arrays.sort(entries, start, end);
            }
        }
    }

    public DistinctValues distinct() {
        return distinct;
    }

    /** The index of a row's value among the distinct ones, or {@link #NONE}. */
    public int rank(int row) {
        return rankOfRow[row];
    }

    /** By distinct value, the sum of its rows' amounts, added in the order of the rows. */
    public double[] sums(double[] amountOfRow) {
        double[] sums = new double[distinct.size()];
        for (int row = 0; row < rankOfRow.length; row++) {
            if (rankOfRow[row] != NONE) {
                sums[rankOfRow[row]] += amountOfRow[row];
            }
        }
        return sums;
    }
}
