package dev.compileml4j.runtime.engine;

import java.util.Arrays;
import java.util.List;

/** Counts the increasing edges that are at most a value, for values from 0 to a bound. */
final class EdgeIndex {
    private static final int INDEX_BITS = 12;

    /** Ends with an edge that no value reaches. */
    private final long[] edges;

    private final int shift;
    private final int[] start;

    EdgeIndex(List<Long> increasing, long largestValue) {
        edges = Arrays.copyOf(increasing.stream().mapToLong(Long::longValue).toArray(), increasing.size() + 1);
        edges[increasing.size()] = Long.MAX_VALUE;
        shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(largestValue) - INDEX_BITS);
        start = new int[(int) (largestValue >> shift) + 1];
        for (int i = 0; i < start.length; i++) {
            start[i] = climb(i == 0 ? 0 : start[i - 1], (long) i << shift);
        }
    }

    int countAtMost(long value) {
        return climb(start[(int) (value >> shift)], value);
    }

    /** {@link #countAtMost} for the first values of an array. */
    void countAtMost(int[] values, int[] counts, int length) {
        for (int i = 0; i < length; i++) {
            counts[i] = start[values[i] >> shift];
        }
        // Without a shift, every value has a start of its own.
        for (int i = 0; shift > 0 && i < length; i++) {
            counts[i] = climb(counts[i], values[i]);
        }
    }

    private int climb(int from, long value) {
        int count = from;
        while (edges[count] <= value) {
            count++;
        }
        return count;
    }
}
