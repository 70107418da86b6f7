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

    /** Rounds toward negative infinity. The size of {@code n} is below 2^62. */
    long floorDiv(long n) {
        long sign = n >> 63;
        return floorDivSize(n ^ sign) ^ sign;
    }

    /** From 0 to below 2^62, the estimate is at most 1 short. */
    private long floorDivSize(long size) {
        long estimate = Math.multiplyHigh(2 * size, reciprocal);
        return estimate + ((divisor - 1 - (size - estimate * divisor)) >>> 63);
    }

    /** {@link #floorDiv} for a divisor below 2^31, where a rounded-up reciprocal of 32 bits needs no correction. */
    int floorDivSmall(int n) {
        int sign = n >> 31;
        return (int) (((n ^ sign) * smallReciprocal) >>> smallShift) ^ sign;
    }

    /** Rounds half away from zero. */
    long divRha(long n) {
        long sign = n >> 63;
        return (divRhaSize(Math.abs(n)) ^ sign) - sign;
    }

    /** {@link #divRha} of a number that is not negative. */
    long divRhaSize(long size) {
        return floorDivSize(size + (divisor >> 1));
    }

    /** {@link #divRhaSize} where the number and the divisor are both below 2^30. */
    int divRhaSmallSize(long size) {
        return (int) (((size + (divisor >> 1)) * smallReciprocal) >>> smallShift);
    }
}
