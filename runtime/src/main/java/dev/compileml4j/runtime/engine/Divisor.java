package dev.compileml4j.runtime.engine;

/** Exact division by a fixed positive number, by multiplying: a 64-bit divide costs as much as a score's lookups. */
final class Divisor {
    private final long divisor;
    private final long reciprocal;
    private final int smallShift;
    private final long smallReciprocal;

    Divisor(long divisor) {
        this.divisor = divisor;
        this.reciprocal = Long.MAX_VALUE / divisor;
        this.smallShift = 31 + Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        this.smallReciprocal = (1L << smallShift) / divisor + 1;
    }

    /** Rounds toward negative infinity. The size of {@code n} is below 2^62, so the estimate is at most 1 short. */
    long floorDiv(long n) {
        long sign = n >> 63;
        long size = n ^ sign;
        long estimate = Math.multiplyHigh(2 * size, reciprocal);
        long shortBy = (divisor - 1 - (size - estimate * divisor)) >>> 63;
        return (estimate + shortBy) ^ sign;
    }

    /** {@link #floorDiv} for a divisor below 2^31, where a rounded-up reciprocal of 32 bits needs no correction. */
    int floorDivSmall(int n) {
        int sign = n >> 31;
        return (int) (((n ^ sign) * smallReciprocal) >>> smallShift) ^ sign;
    }

    /** Rounds half away from zero. */
    long divRha(long n) {
        long sign = n >> 63;
        return (floorDiv(Math.abs(n) + (divisor >> 1)) ^ sign) - sign;
    }
}
