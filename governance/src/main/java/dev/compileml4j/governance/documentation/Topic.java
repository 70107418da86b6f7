package dev.compileml4j.governance.documentation;

import java.util.Locale;

/** What only a model's owner can state. */
public enum Topic {
    TITLE,
    OWNER,
    PURPOSE,
    SAMPLE_WINDOW,
    EXCLUSIONS;

    /** In a recipe's metadata, and in JSON. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String heading() {
        return name().charAt(0) + key().substring(1).replace('_', ' ');
    }
}
