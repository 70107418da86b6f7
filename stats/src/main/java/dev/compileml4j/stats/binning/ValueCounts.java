package dev.compileml4j.stats.binning;

import java.util.Arrays;

/**
 * Counts every value of a feature in one pass and bounded memory. Values are kept as they are until there are too many
 * different ones, and from then on rounded up to ever fewer binary digits. So the number of rows up to and including
 * each kept value is exact, and nothing depends on the order of the rows.
 */
public final class ValueCounts {
    private static final int MAX_VALUES = 2048;

    private final int mostValues;
    private long[] keys = new long[16];
    private long[] counts = new long[16];
    private int size;
    private int droppedBits;
    private long missing;

    /** A category's codes are never rounded, however many it has. A quantity has 0. */
    public ValueCounts(int codes) {
        mostValues = Math.max(MAX_VALUES, codes + 1);
    }

    public void add(double value) {
        if (Double.isNaN(value)) {
            missing++;
            return;
        }
        // The bits of a positive double are in the order of its value.
        long magnitude = Double.doubleToLongBits(Math.abs(value));
        long key = roundUp(value < 0 ? -magnitude : magnitude);
        int found = Arrays.binarySearch(keys, 0, size, key);
        if (found >= 0) {
            counts[found]++;
            return;
        }
        insert(-found - 1, key);
        while (size > mostValues) {
            dropBit();
        }
    }

    private long roundUp(long key) {
        return -(-key & (-1L << droppedBits));
    }

    private void insert(int at, long key) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, Math.min(2 * size, mostValues + 1));
            counts = Arrays.copyOf(counts, keys.length);
        }
        System.arraycopy(keys, at, keys, at + 1, size - at);
        System.arraycopy(counts, at, counts, at + 1, size - at);
        keys[at] = key;
        counts[at] = 1;
        size++;
    }

    private void dropBit() {
        droppedBits++;
        int kept = 0;
        for (int index = 0; index < size; index++) {
            long key = roundUp(keys[index]);
            if (kept > 0 && keys[kept - 1] == key) {
                counts[kept - 1] += counts[index];
            } else {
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
        double magnitude = Double.longBitsToDouble(Math.abs(keys[index]));
        return keys[index] < 0 ? -magnitude : magnitude;
    }

    public long count(int index) {
        return counts[index];
    }

    public long present() {
        return Arrays.stream(counts, 0, size).sum();
    }

    public long missing() {
        return missing;
    }

    /**
     * The ascending thresholds of at most so many bins with about equal counts, for two or more kept values. Each is the value
     * nearest to its quantile, so a value that most rows share still gets a boundary.
     */
    public double[] quantiles(int bins) {
        long present = present();
        double[] cuts = new double[bins - 1];
        int index = 0;
        long upTo = counts[0];
        for (int cut = 1; cut < bins; cut++) {
            double wanted = (double) (present * cut) / bins;
            while (index < size - 2 && upTo + counts[index + 1] / 2.0 < wanted) {
                upTo += counts[++index];
            }
            cuts[cut - 1] = value(index);
        }
        return Arrays.stream(cuts).distinct().toArray();
    }
}
