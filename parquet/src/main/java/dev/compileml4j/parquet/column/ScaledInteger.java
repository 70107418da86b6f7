package dev.compileml4j.parquet.column;

import dev.compileml4j.data.number.NumberSyntax;
import java.math.BigInteger;
import java.util.stream.DoubleStream;

/** Turns a decimal, stored as an integer and a scale, into the double that its digits read as; NaN if it is too large. */
final class ScaledInteger {
    /** A double holds these exactly, so one division by them rounds as reading the digits does. */
    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

    private static final long EXACT_INTEGERS = 1L << 53;
    private static final int DIGITS_IN_A_LONG = 18;

    /** A warehouse often gives money eighteen places, of which no more than these are used. */
    private static final int USUAL_PLACES = 6;

    private ScaledInteger() {}

    static double toDouble(long digits, int scale) {
        return toDouble(digits >> (Long.SIZE - 1), digits, scale);
    }

    /** For two's complement bytes, highest first. */
    static double toDouble(byte[] digits, int scale) {
        if (digits.length > 2 * Long.BYTES) {
            return parse(new BigInteger(digits), scale);
        }
        long high = digits.length > 0 && digits[0] < 0 ? -1 : 0;
        long low = high;
        for (byte next : digits) {
            high = (high << Byte.SIZE) | (low >>> (Long.SIZE - Byte.SIZE));
            low = (low << Byte.SIZE) | (next & 0xff);
        }
        return toDouble(high, low, scale);
    }

    private static double toDouble(long high, long low, int scale) {
        if (high == low >> (Long.SIZE - 1) && isExact(low) && scale < POWERS_OF_TEN.length) {
            return (double) low / POWERS_OF_TEN[scale];
        }
        int zeros = scale - USUAL_PLACES;
        if (zeros > 0 && zeros <= DIGITS_IN_A_LONG) {
            // Guesses the digits before the last zeros, and takes them only if they give back the integer exactly.
            double about = ((double) high + (low < 0 ? 1 : 0)) * 0x1p64 + (double) low;
            long guess = Math.round(about / POWERS_OF_TEN[zeros]);
            long power = (long) POWERS_OF_TEN[zeros];
            if (isExact(guess) && guess * power == low && Math.multiplyHigh(guess, power) == high) {
                return (double) guess / POWERS_OF_TEN[USUAL_PLACES];
            }
        }
        BigInteger lowHalf = BigInteger.valueOf(low);
        BigInteger highHalf = BigInteger.valueOf(high).add(low < 0 ? BigInteger.ONE : BigInteger.ZERO);
        return parse(highHalf.shiftLeft(Long.SIZE).add(lowHalf), scale);
    }

    private static boolean isExact(long integer) {
        return integer > -EXACT_INTEGERS && integer < EXACT_INTEGERS;
    }

    private static double parse(BigInteger digits, int scale) {
        char[] text = (digits + "e-" + scale).toCharArray();
        return NumberSyntax.IMPLIED_POINT.parse(text, 0, text.length);
    }
}
