package dev.compileml4j.model.provenance;

import java.util.Locale;

/** Where an artifact's trees came from. */
public enum ModelOrigin {
    /** Trained on outcomes. */
    TRAINED,
    /** An imported model's own. */
    DIRECT,
    /** Trained on another model's predictions. */
    DISTILLED;

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
