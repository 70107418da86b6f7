package dev.compileml4j.governance.recourse;

/** The codes of recourse's own refusals and warnings. */
enum RecourseCode {
    SPREADS_FROM_TABLE,
    NO_SPREAD_IN_TABLE,
    CHANGE_HAS_NO_EFFECT
}
