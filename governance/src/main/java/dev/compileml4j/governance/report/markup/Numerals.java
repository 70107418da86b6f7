package dev.compileml4j.governance.report.markup;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as the report prints them, the same in every locale. One that does not exist is a dash. */
public final class Numerals {
    public static final String NONE = "–";

    private static final String MINUS = "−";
    private static final MathContext AXIS_DIGITS = new MathContext(4);

    private Numerals() {}

    public static String whole(long value) {
        return String.format(Locale.ROOT, "%,d", value).replace("-", MINUS);
    }

    /** Such as "1 row" or "2,000 rows". */
    public static String count(long value, String noun) {
        return whole(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** With all its decimals. */
    public static String exact(BigDecimal value) {
        return String.format(Locale.ROOT, "%,." + value.scale() + "f", value).replace("-", MINUS);
    }

    public static String signed(long value) {
        return (value > 0 ? "+" : "") + whole(value);
    }

    public static String signed(double value, int decimals) {
        String text = fixed(value, decimals);
        return value > 0 && !isZero(text) ? "+" + text : text;
    }

    public static String fixed(double value, int decimals) {
        if (!Double.isFinite(value)) {
            return NONE;
        }
        String text = String.format(Locale.ROOT, "%,." + decimals + "f", Math.abs(value));
        return value < 0 && !isZero(text) ? MINUS + text : text;
    }

    public static String percent(double share, int decimals) {
        return Double.isFinite(share) ? fixed(100 * share, decimals) + "%" : NONE;
    }

    /** To four significant digits, with k or M for thousands and millions: short enough for an axis. */
    public static String brief(double value) {
        if (!Double.isFinite(value)) {
            return value < 0 ? MINUS + "∞" : "∞";
        }
        double size = Math.abs(value);
        BigDecimal rounded = new BigDecimal(value).round(AXIS_DIGITS);
        if (size >= 1e10 || size < 1e-5) {
            return size < 1e-30
                    ? "0"
                    : String.format(Locale.ROOT, "%.1e", value).replace("-", MINUS);
        } else if (size >= 1e6) {
            return plain(rounded.movePointLeft(6)) + "M";
        }
        return size >= 1e4 ? plain(rounded.movePointLeft(3)) + "k" : plain(rounded);
    }

    private static String plain(BigDecimal value) {
        return value.stripTrailingZeros().toPlainString().replace("-", MINUS);
    }

    private static boolean isZero(String text) {
        return text.chars().noneMatch(c -> c >= '1' && c <= '9');
    }

    public static String share(Proportion proportion) {
        return percent(proportion.effectiveCount() / proportion.effectiveTotal(), 1);
    }

    public static String withInterval(Proportion proportion) {
        return proportion.rate().map(Numerals::withInterval).orElse(NONE);
    }

    /** Such as "12.5% (10.1–15.3)". */
    public static String withInterval(Interval rate) {
        String bounds = fixed(100 * rate.lower(), 1) + "–" + fixed(100 * rate.upper(), 1);
        return percent(rate.value(), 1) + " (" + bounds + ")";
    }
}
