package dev.compileml4j.model.provenance;

import java.util.Locale;

/** Where an artifact's trees came from. */
public enum ModelOrigin {
    /** Trained on outcomes. */
    TRAINED,
    /** An imported model's own, equal to it on every record. */
    DIRECT,
    /** An imported model's own, with thresholds that are equal to its own only for numbers of few decimals. */
    ROUNDED,
    /** Trained on another model's predictions. */
    DISTILLED;

    /** Whether the leaves are an imported model's, so that nothing was trained. */
    public boolean keepsSource() {
        return this == DIRECT || this == ROUNDED;
    }

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
