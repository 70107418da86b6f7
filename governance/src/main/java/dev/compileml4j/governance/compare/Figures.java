package dev.compileml4j.governance.compare;

import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.stats.inference.Interval;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** Numbers as a comparison prints them, the same in every locale. */
final class Figures {
    static final String NONE = "-";

    private Figures() {}

    @SuppressWarnings("AnnotateFormatMethod") // Its annotation is no dependency of ours.
    static String words(String pattern, Object... figures) {
        return String.format(Locale.ROOT, pattern, figures);
    }

    /** One that rounds to 0 has no sign. */
    static String signed(double value, int decimals) {
        if (Double.isInfinite(value)) {
            return value > 0 ? "+infinity" : "-infinity";
        }
        String text = words("%+." + decimals + "f", value);
        return text.matches("[-+][0.]+") ? text.substring(1) : text;
    }

    /** Rounded away from the range that it ends, so that what is printed is a bound too. */
    static String bound(double value, int decimals, boolean upper) {
        return Double.isInfinite(value)
                ? signed(value, decimals)
                : signed(
                        BigDecimal.valueOf(value)
                                .setScale(decimals, upper ? RoundingMode.CEILING : RoundingMode.FLOOR)
                                .doubleValue(),
                        decimals);
    }

    static String points(double value) {
        return signed(value, Math.abs(value - Math.rint(value)) < 1e-6 ? 0 : 1);
    }

    static String percent(double share) {
        return TextTable.percent(share, share > 0 && share < 0.01 ? 2 : 1);
    }

    static String percent(OptionalDouble share) {
        return percent(share.orElse(Double.NaN));
    }

    static String rate(Optional<Interval> rate) {
        return rate.map(found ->
                        words("%s (%.1f to %.1f)", percent(found.value()), 100 * found.lower(), 100 * found.upper()))
                .orElse(NONE);
    }

    static String count(long count, String noun) {
        return words("%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
