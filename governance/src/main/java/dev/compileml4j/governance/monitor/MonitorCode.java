package dev.compileml4j.governance.monitor;

/** The codes of monitoring's refusals and warnings. */
enum MonitorCode {
    UNCLEAR_PERIODS,
    PERIODS_UNORDERED,
    ROWS_WITHOUT_PERIOD,
    TOO_MANY_PERIODS,
    TOO_MANY_SEGMENTS,
    TOO_MANY_SLICES,
    OUTCOMES_PARTLY_IN,
    TRAINING_NOT_RECORDED,
    LOG_OF_ANOTHER_ARTIFACT,
    LINES_LEFT_OUT,
    UNREADABLE_DECISION
}
