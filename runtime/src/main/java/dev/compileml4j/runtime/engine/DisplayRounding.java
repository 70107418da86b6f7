package dev.compileml4j.runtime.engine;

/**
 * Rounds contributions to the display scale: each is rounded down, and the points that the total then lacks go to
 * the largest remainders.
 *
 * <p>A feature's key is its remainder followed by its reversed index, so keys are distinct and ties go to the lower
 * index. Bisection then finds a bar that as many keys reach as there are points lacking, with no sort and few branches.
 */
public final class DisplayRounding {
    final long unitHalfMicro;
    final Divisor unit;
    final int indexBits;
    final int keyBits;

    public DisplayRounding(long ratio, int featureCount) {
        unitHalfMicro = 2 * ratio;
        unit = new Divisor(unitHalfMicro);
        indexBits = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(featureCount - 1, 0));
        keyBits = Long.SIZE - Long.numberOfLeadingZeros(unitHalfMicro) + indexBits;
    }

    /** Higher for a lower index, and below {@code 1 << indexBits}. */
    int tieBreak(int feature) {
        return (1 << indexBits) - 1 - feature;
    }

    public void round(long[] halfMicro, long[] impacts, RowScratch scratch) {
        long[] keys = scratch.roundingKeys();
        long total = 0;
        long floors = 0;
        for (int j = 0; j < keys.length; j++) {
            long floor = unit.floorDiv(halfMicro[j]);
            keys[j] = ((halfMicro[j] - floor * unitHalfMicro) << indexBits) | tieBreak(j);
            impacts[j] = floor;
            total += halfMicro[j];
            floors += floor;
        }
        long bar = bar(keys, unit.divRha(total) - floors);
        for (int j = 0; j < keys.length; j++) {
            impacts[j] += (bar - 1 - keys[j]) >>> 63;
        }
    }

    private long bar(long[] keys, long deficit) {
        long bar = 0;
        for (long bit = 1L << (keyBits - 1); bit > 0; bit >>= 1) {
            long reaching = 0;
            for (long key : keys) {
                reaching += (bar + bit - 1 - key) >>> 63;
            }
            if (reaching == deficit) {
                return bar + bit;
            }
            bar += bit & ((deficit - reaching) >> 63);
        }
        return bar;
    }
}
