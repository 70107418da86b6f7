package dev.compileml4j.runtime.spec;

/** The specification's one rounding rule: half away from zero. */
public final class Rounding {
    private Rounding() {}

    /** The nearest integer. {@code Math.round} would round a negative half toward zero. */
    public static long rha(double x) {
        long size = (long) Math.floor(Math.abs(x) + 0.5);
        return x < 0 ? -size : size;
    }

    /** The nearest integer to the quotient, for a positive denominator. */
    public static long divRha(long numerator, long denominator) {
        long quotient = numerator / denominator;
        long remainder = Math.abs(numerator % denominator);
        return remainder >= denominator - remainder ? quotient + Long.signum(numerator) : quotient;
    }
}
