package dev.compileml4j.runtime.spec;

import java.util.Locale;

/** What a missing input does: it takes the feature's baseline, or refuses the record. */
public enum MissingPolicy {
    BASELINE,
    REJECT;

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
