package dev.compileml4j.governance;

/** What a higher number means in a column of scores. */
public enum ScoreDirection {
    /** As in a bureau score. */
    SAFER,
    /** As in a PD. */
    RISKIER
}
