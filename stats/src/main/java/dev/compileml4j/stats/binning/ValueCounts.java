package dev.compileml4j.stats.binning;

import java.util.Arrays;

/**
 * Counts every value of a feature in one pass and bounded memory. Values are kept as they are until there are too many
 * different ones, and from then on rounded up to ever fewer binary digits. So the rows up to and including
 * each kept value are exactly those that are not {@link #isAbove} it, and nothing depends on the order of the rows.
 */
public final class ValueCounts {
    private static final int MAX_VALUES = 2048;

    /** Numbers that differ only in so many of their last binary digits agree to about six decimal ones. */
    private static final int LAST_BITS = 33;

    /** Nearer to 0 than this is what is left of a subtraction that should have given 0. */
    private static final double ALMOST_ZERO = 1e-14;

    /** So that a quantile exactly between two values goes the same way, however the weights are scaled. */
    private static final double TIE = 1e-10;

    private static final int PLACES_PER_KEY = 2;

    private final int mostValues;
    private long[] keys = new long[16];
    private long[] counts = new long[16];
    private double[] weights = new double[16];

    /** By a hash of its key, where a value was last found. It may have moved since. */
    private int[] lastFoundAt = new int[PLACES_PER_KEY * keys.length];

    private int size;
    private int droppedBits;
    private long missing;
    private double missingWeight;

    /** A category's codes are never rounded, however many it has. A quantity has 0. */
    public ValueCounts(int codes) {
        mostValues = Math.max(MAX_VALUES, codes + 1);
    }

    public void add(double value) {
        add(value, 1, 1);
    }

    /** Some rows of one value, and what they weigh together. */
    public void add(double value, long rows, double weight) {
        if (Double.isNaN(value)) {
            missing += rows;
            missingWeight += weight;
            return;
        }
        long key = roundUp(keyOf(value));
        int found = find(key);
        if (found >= 0) {
            counts[found] += rows;
            weights[found] += weight;
            return;
        }
        insert(-found - 1, key, rows, weight);
        while (size > mostValues) {
            dropBit();
        }
    }

    /** As a binary search answers. Most values come again and again, and then need none. */
    private int find(long key) {
        int place = (int) ((((key * 0x9e3779b97f4a7c15L) >>> Integer.SIZE) * lastFoundAt.length) >>> Integer.SIZE);
        int last = lastFoundAt[place];
        if (last < size && keys[last] == key) {
            return last;
        }
        int found = Arrays.binarySearch(keys, 0, size, key);
        lastFoundAt[place] = Math.max(0, found);
        return found;
    }

    /** Whether a value exceeds a bound by more than its last digits, which float32 or another order of addition changes. */
    public static boolean isAbove(double value, double bound) {
        return keyOf(value) - (1L << LAST_BITS) > keyOf(bound);
    }

    /** The bits of a positive double are in the order of its value. An infinity counts as the largest double. */
    private static long keyOf(double value) {
        double size = Math.min(Math.abs(value), Double.MAX_VALUE);
        long magnitude = size < ALMOST_ZERO ? 0 : Double.doubleToLongBits(size);
        return value < 0 ? -magnitude : magnitude;
    }

    private long roundUp(long key) {
        return droppedBits == 0 ? key : -(-(key - (1L << LAST_BITS)) & (-1L << droppedBits));
    }

    private void insert(int at, long key, long rows, double weight) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, Math.min(2 * size, mostValues + 1));
            counts = Arrays.copyOf(counts, keys.length);
            weights = Arrays.copyOf(weights, keys.length);
            lastFoundAt = new int[PLACES_PER_KEY * keys.length];
        }
        System.arraycopy(keys, at, keys, at + 1, size - at);
        System.arraycopy(counts, at, counts, at + 1, size - at);
        System.arraycopy(weights, at, weights, at + 1, size - at);
        keys[at] = key;
        counts[at] = rows;
        weights[at] = weight;
        size++;
    }

    private void dropBit() {
        droppedBits = Math.max(droppedBits, LAST_BITS) + 1;
        int kept = 0;
        for (int index = 0; index < size; index++) {
            long key = roundUp(keys[index]);
            if (kept > 0 && keys[kept - 1] == key) {
                counts[kept - 1] += counts[index];
                weights[kept - 1] += weights[index];
            } else {
                weights[kept] = weights[index];
                keys[kept] = key;
                counts[kept++] = counts[index];
            }
        }
        size = kept;
    }

    public boolean isRounded() {
        return droppedBits > 0;
    }

    public int size() {
        return size;
    }

    /** The kept values increase with the index. */
    public double value(int index) {
        double magnitude = Math.min(Double.longBitsToDouble(Math.abs(keys[index])), Double.MAX_VALUE);
        return keys[index] < 0 ? -magnitude : magnitude;
    }

    public long count(int index) {
        return counts[index];
    }

    public double weight(int index) {
        return weights[index];
    }

    public double missingWeight() {
        return missingWeight;
    }

    /** Without the gaps, and with values that differ only in their last digits counted as the least of them. */
    ValueCounts distinct() {
        ValueCounts merged = new ValueCounts(size);
        double least = Double.NaN;
        for (int index = 0; index < size; index++) {
            least = index == 0 || isAbove(value(index), least) ? value(index) : least;
            merged.add(least, counts[index], weights[index]);
        }
        return merged;
    }

    public long missing() {
        return missing;
    }

    /**
     * The ascending thresholds of at most so many bins with about equal weights, for two or more kept values. Each is the value
     * nearest to its quantile, so a value that most rows share still gets a boundary.
     */
    public double[] quantiles(int bins) {
        double present = Arrays.stream(weights, 0, size).reduce(0, Double::sum);
        double[] cuts = new double[bins - 1];
        int index = 0;
        double upTo = weights[0];
        for (int cut = 1; cut < bins; cut++) {
            double wanted = present * cut / bins * (1 - TIE);
            while (index < size - 2 && upTo + weights[index + 1] / 2 < wanted) {
                upTo += weights[++index];
            }
            cuts[cut - 1] = value(index);
        }
        return Arrays.stream(cuts).distinct().toArray();
    }
}
