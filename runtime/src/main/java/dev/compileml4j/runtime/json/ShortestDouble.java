package dev.compileml4j.runtime.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;

/** The shortest text that reads back as the same double, laid out like Python's {@code repr}. */
public final class ShortestDouble {
    private static final int SMALLEST_POSITIONAL_EXPONENT = -4;
    private static final int LARGEST_POSITIONAL_EXPONENT = 15;

    private ShortestDouble() {}

    public static String toString(double value) {
        if (value == 0 || !Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal decimal = digits(Math.abs(value));
        int exponent = decimal.precision() - decimal.scale() - 1;
        String sign = value < 0 ? "-" : "";
        if (exponent >= SMALLEST_POSITIONAL_EXPONENT && exponent <= LARGEST_POSITIONAL_EXPONENT) {
            return sign + decimal.toPlainString() + (decimal.scale() <= 0 ? ".0" : "");
        }
        String mantissa = decimal.scaleByPowerOfTen(-exponent).toPlainString();
        String padding = Math.abs(exponent) < 10 ? "0" : "";
        return sign + mantissa + (exponent < 0 ? "e-" : "e+") + padding + Math.abs(exponent);
    }

    /** The same text without the ".0" of a whole number. */
    public static String brief(double value) {
        String text = toString(value);
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    /** The same digits as people write them: with no exponent, and no fraction for a whole number. */
    public static String plain(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(toString(value)).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }

    /** What a 4-byte float means. Widening 22.2f gives 22.200000762939453, but every dump of it says 22.2. */
    public static double decimalOf(float single) {
        return Double.parseDouble(NumberOutput.toString(single, true));
    }

    private static BigDecimal digits(double positive) {
        // Java 17's own Double.toString is not always shortest.
        BigDecimal digits = new BigDecimal(NumberOutput.toString(positive, true)).stripTrailingZeros();
        if (positive < Double.MIN_NORMAL && digits.precision() == 2) {
            // Jackson never gives fewer than two digits, so 5e-324 comes as 4.9e-324.
            BigDecimal single = new BigDecimal(positive).round(new MathContext(1));
            if (Double.parseDouble(single.toString()) == positive) {
                return single.stripTrailingZeros();
            }
        }
        return digits;
    }
}
