package dev.compileml4j.data.block;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Predicate;

/** The decimal of fewest digits that stands for a binary number. Java 17's {@code toString} may give a longer one. */
public final class ShortestDecimal {
    /** No two decimals of this many digits are the same double. */
    private static final int DISTINCT_DIGITS = 15;

    /** Below this, a float's neighbours are at most 1 away, so no digit before the point can be spared. */
    private static final float DENSE_FLOATS = 1 << 24;

    /** A float times a power of ten up to this is exact as a double. */
    private static final double EXACT_SCALE = 1e12;

    /** A decimal with a larger exponent is far beyond any double, and is not worth spelling out. */
    private static final int MAX_PLAIN_SCALE = 1000;

    private ShortestDecimal() {}

    /** The text of a cell that came as a double, which is not NaN: plain digits, without a zero fraction. */
    public static String plain(double value) {
        if (Double.isInfinite(value)) {
            return value > 0 ? "inf" : "-inf";
        }
        return plain(of(value));
    }

    /** The same for one that came as a decimal. */
    public static String plain(BigDecimal decimal) {
        BigDecimal bare = decimal.stripTrailingZeros();
        return Math.abs(bare.scale()) > MAX_PLAIN_SCALE ? bare.toString() : bare.toPlainString();
    }

    /** For a finite number. */
    static BigDecimal of(double value) {
        BigDecimal printed = BigDecimal.valueOf(value);
        return printed.precision() <= DISTINCT_DIGITS
                ? printed
                : search(value, DISTINCT_DIGITS, decimal -> decimal.doubleValue() == value);
    }

    /** The double that the float's shortest decimal reads as: 22.2 for 22.2f, where a cast gives 22.200000762939453. */
    public static double widen(float value) {
        if (!Float.isFinite(value)) {
            return value;
        }
        for (double scale = 1; scale <= EXACT_SCALE && Math.abs(value) < DENSE_FLOATS; scale *= 10) {
            double decimal = Math.rint(value * scale) / scale;
            if ((float) decimal == value) {
                return decimal;
            }
        }
        return search(value, 1, decimal -> Float.parseFloat(decimal.toString()) == value)
                .doubleValue();
    }

    private static BigDecimal search(double value, int fewestDigits, Predicate<BigDecimal> readsBack) {
        BigDecimal exact = new BigDecimal(value);
        for (int digits = fewestDigits; ; digits++) {
            // At a power of two the next number up is twice as far as the next one down, so rounding up may also do.
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
                BigDecimal decimal = exact.round(new MathContext(digits, mode));
                if (readsBack.test(decimal)) {
                    return decimal;
                }
            }
        }
    }
}
