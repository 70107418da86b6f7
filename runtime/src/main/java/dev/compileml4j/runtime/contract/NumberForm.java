package dev.compileml4j.runtime.contract;

import java.util.regex.Pattern;

/**
 * How a number's column was written in training, and so may be written again.
 *
 * @param unit such as {@code %}, {@code $} or {@code EUR}; empty for none. The feature is the number as written
 * @param dash what a table's cell of only a dash means
 * @param readsBooleans whether true and false mean 1 and 0, because training saw no other number
 */
public record NumberForm(String unit, Dash dash, boolean readsBooleans) {
    public static final NumberForm PLAIN = new NumberForm("", Dash.UNKNOWN, false);

    /** With a unit, 1.200 is as likely to be a thousand and more, from a place that writes decimal commas. */
    private static final Pattern MAYBE_GROUPED = Pattern.compile("[-+]?[1-9][0-9]{0,2}\\.[0-9]{3}");

    public enum Dash {
        UNKNOWN,
        ZERO,
        MISSING
    }

    /** A {@linkplain LabelRule#PLAIN key} without this unit before or after it, unless that would leave a doubt. */
    String withoutUnit(String key) {
        String mark = LabelRule.PLAIN.key(unit);
        String sign = key.startsWith("-") ? "-" : "";
        String number = key;
        if (key.startsWith(mark, sign.length())) {
            number = sign + LabelRule.PLAIN.key(key.substring(sign.length() + mark.length()));
        } else if (key.endsWith(mark)) {
            number = LabelRule.PLAIN.key(key.substring(0, key.length() - mark.length()));
        }
        return mark.isEmpty()
                        || (!mark.equals("%") && MAYBE_GROUPED.matcher(number).matches())
                ? key
                : number;
    }
}
