package dev.compileml4j.scoring.output;

/** How decisions are laid out. */
public enum Format {
    CSV,
    /** One payload a line. */
    JSONL,
    /** Indented payloads, for a person to read. */
    JSON,
    /** No decisions, but the numeric features that they would be made from, as CSV. */
    FEATURES
}
