package dev.compileml4j.governance.change;

/**
 * One difference between two artifacts that is not the worth of a bin.
 *
 * @param subject a column, a pair of them or a part of the artifact
 * @param was in words
 */
public record SettingChange(Topic topic, String subject, String was, String now) {
    /** In place of the type of a column that an artifact does not read. */
    public static final String NO_INPUT = "not an input";

    public enum Topic {
        SET_BY_HAND,
        INPUT,
        CUTS,
        GROUPS,
        SPECIAL_CODES,
        GAPS,
        PAIR,
        TREES,
        SCALE,
        CALIBRATION,
        BANDS,
        POLICY,
        WORDING,
        BASELINE,
        TRAINING_RANGE
    }
}
