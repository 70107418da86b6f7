package dev.compileml4j.formats.source;

import dev.compileml4j.runtime.contract.LabelRule;
import java.util.Locale;

/**
 * What a model does to a text before it looks for it among its labels.
 *
 * @param maxLength the characters that it keeps, from the start
 */
public record LabelSpelling(Letters letters, int maxLength) {
    public static final LabelSpelling AS_WRITTEN = new LabelSpelling(Letters.UNCHANGED, Integer.MAX_VALUE);

    /** What becomes of the letters. */
    public enum Letters {
        UNCHANGED,
        UPPER_CASE,
        LOWER_CASE,
        /** The text is matched as an artifact's input contract matches it. */
        CONTRACT,
        /** The same for a boolean, where every word for true is one label, and every word for false the other. */
        TRUTH
    }

    public String apply(String text) {
        String kept = text.substring(0, Math.min(text.length(), maxLength));
        return switch (letters) {
            case UNCHANGED -> kept;
            case UPPER_CASE -> kept.toUpperCase(Locale.ROOT);
            case LOWER_CASE -> kept.toLowerCase(Locale.ROOT);
            case CONTRACT -> LabelRule.STANDARD.key(kept);
            case TRUTH -> LabelRule.truth(kept).map(String::valueOf).orElse(kept);
        };
    }

    /** Whether a long text matches the label that it starts with, which no artifact can follow. */
    public boolean cutsShort() {
        return maxLength < Integer.MAX_VALUE;
    }
}
