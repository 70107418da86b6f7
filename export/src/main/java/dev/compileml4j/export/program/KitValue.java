package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.export.parity.ParityRows;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One column's value, in one of the ways that a caller can hold it.
 *
 * @param spelling as a harness reads it; the kit's README describes these
 * @param held the same, as the runtime's {@code Row.of} takes it
 */
record KitValue(String spelling, @Nullable Object held) {
    static final KitValue MISSING = new KitValue("null", null);

    // The copybook's PIC S9(10)V9(8).
    static final double DECIMAL_LIMIT = 9_999_999_999.0;
    static final int DECIMAL_PLACES = 8;

    /** For a field of the {@link ParityRows}. */
    static KitValue of(Object field) {
        return field instanceof String label ? text(label) : number((Double) field);
    }

    static KitValue number(double value) {
        return new KitValue(HexFormat.of().toHexDigits(Double.doubleToLongBits(value)), value);
    }

    static KitValue single(float value) {
        return new KitValue(HexFormat.of().toHexDigits(Float.floatToIntBits(value)), value);
    }

    /** It must fit the copybook's picture. */
    static KitValue decimal(BigDecimal value) {
        return new KitValue(String.format(Locale.ROOT, "%+020.8f", value), value.setScale(DECIMAL_PLACES));
    }

    static KitValue bool(boolean truth) {
        return new KitValue(Boolean.toString(truth), truth);
    }

    /** Letters and digits follow the file into another code page. Other text must stay UTF-8 as a whole. */
    static KitValue text(String text) {
        return new KitValue(
                text.matches("[A-Za-z0-9 ._-]*") ? "=" + text.replace(' ', '+') : spelling(text.getBytes(UTF_8)), text);
    }

    /** A label of these bytes, whether or not they are UTF-8. */
    static String spelling(byte[] label) {
        return "=" + percentEncoded(label);
    }

    static String percentEncoded(byte[] bytes) {
        return HexFormat.of().withUpperCase().withPrefix("%").formatHex(bytes);
    }
}
