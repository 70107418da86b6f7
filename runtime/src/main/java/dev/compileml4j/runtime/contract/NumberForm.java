package dev.compileml4j.runtime.contract;

/**
 * How a number's column was written in training, and so may be written again.
 *
 * @param unit such as {@code %}, {@code $} or {@code EUR}; empty for none. The feature is the number as written
 * @param dash what a table's cell of only a dash means
 * @param readsBooleans whether true and false mean 1 and 0, because training saw no other number
 */
public record NumberForm(String unit, Dash dash, boolean readsBooleans) {
    public static final NumberForm PLAIN = new NumberForm("", Dash.UNKNOWN, false);

    public enum Dash {
        UNKNOWN,
        ZERO,
        MISSING
    }
}
