package dev.compileml4j.stats.read;

/** The codes of the refusals and warnings about outcome and weight columns. */
enum OutcomeCode {
    // One row.
    THIRD_OUTCOME,
    STRAY_OUTCOME,
    NO_WEIGHT,
    WEIGHTS_NOT_USED,
    NOT_A_WEIGHT,

    // The whole column.
    ONE_OUTCOME,
    UNKNOWN_BAD_VALUE,
    UNCLEAR_OUTCOMES,

    // Warnings.
    ROWS_LEFT_OUT,
    NO_BAD_OUTCOME,
    EMPTY_OUTCOMES
}
