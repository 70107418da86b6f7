package dev.compileml4j.runtime.engine;

import java.util.Arrays;

/**
 * Finds a value's bin: the number of thresholds below it.
 *
 * <p>A double's sign, exponent and first four mantissa bits index a table of where to start looking, which leaves a
 * comparison or two. Thresholds that do not suit such a table are searched.
 */
final class Binner {
    static final int INDEX_BYTES = 1 << 16;

    private static final int SHIFT = Double.SIZE - 16;
    private static final int FIRST_NEGATIVE = INDEX_BYTES / 2;
    private static final int LAST_FINITE = (int) (Double.doubleToRawLongBits(Double.MAX_VALUE) >>> SHIFT);
    private static final int MOST_THRESHOLDS = 255;
    private static final int LONGEST_SCAN = 8;

    /** Ends with infinity, which no value is above. */
    private final double[] thresholds;
    /** Empty when searching. */
    private final byte[] start;

    private final int missingBin;

    /** Thresholds that may be indexed are finite, and none is -0. */
    Binner(double[] increasing, int missingBin, boolean mayIndex) {
        this.missingBin = missingBin;
        thresholds = Arrays.copyOf(increasing, increasing.length + 1);
        thresholds[increasing.length] = Double.POSITIVE_INFINITY;
        start = mayIndex && suitsIndex(increasing) ? index(increasing) : new byte[0];
    }

    boolean indexed() {
        return start.length > 0;
    }

    /** NaN has the missing bin. */
    int bin(double x) {
        if (!(x <= Double.MAX_VALUE)) {
            return Double.isNaN(x) ? missingBin : thresholds.length - 1;
        }
        if (start.length == 0) {
            return search(x);
        }
        int bin = start[bucket(x)] & 0xff;
        // The first comparison is hard to predict, so it takes the sign of a difference instead of a branch.
        bin += (int) (Double.doubleToRawLongBits(thresholds[bin] - x) >>> 63);
        while (x > thresholds[bin]) {
            bin++;
        }
        return bin;
    }

    /** The first row, of those from {@code from} up to {@code to}, whose value is NaN or above its bin; or else {@code to}. */
    int firstOutside(double[] values, int offset, int[] bins, int from, int to) {
        for (int r = from; r < to; r++) {
            if (!(values[offset + r] <= thresholds[bins[r]])) {
                return r;
            }
        }
        return to;
    }

    private int search(double x) {
        int low = 0;
        for (int length = thresholds.length; length > 1; length -= length >>> 1) {
            int half = length >>> 1;
            low += x > thresholds[low + half - 1] ? half : 0;
        }
        return low;
    }

    private static int bucket(double x) {
        return (int) (Double.doubleToRawLongBits(x) >>> SHIFT);
    }

    private static boolean suitsIndex(double[] thresholds) {
        for (int i = LONGEST_SCAN; i < thresholds.length; i++) {
            if (bucket(thresholds[i]) == bucket(thresholds[i - LONGEST_SCAN])) {
                return false;
            }
        }
        return thresholds.length > 0 && thresholds.length <= MOST_THRESHOLDS;
    }

    /** For each bucket, the number of thresholds below every value in it. */
    private static byte[] index(double[] thresholds) {
        byte[] start = new byte[INDEX_BYTES];
        // Negative buckets run away from zero, so the values above a negative threshold come before its bucket.
        int negativeEnd = FIRST_NEGATIVE + LAST_FINITE + 1;
        int positiveStart = 0;
        int passed = 0;
        for (double threshold : thresholds) {
            if (threshold < 0) {
                Arrays.fill(start, bucket(threshold), negativeEnd, (byte) passed);
                negativeEnd = bucket(threshold);
            } else {
                Arrays.fill(start, FIRST_NEGATIVE, negativeEnd, (byte) passed);
                negativeEnd = FIRST_NEGATIVE;
                Arrays.fill(start, positiveStart, bucket(threshold) + 1, (byte) passed);
                positiveStart = bucket(threshold) + 1;
            }
            passed++;
        }
        Arrays.fill(start, FIRST_NEGATIVE, negativeEnd, (byte) passed);
        Arrays.fill(start, positiveStart, FIRST_NEGATIVE, (byte) passed);
        return start;
    }
}
