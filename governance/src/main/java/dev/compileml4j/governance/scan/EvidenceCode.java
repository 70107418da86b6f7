package dev.compileml4j.governance.scan;

/** The codes of this module's own refusals and warnings. */
public enum EvidenceCode {
    NO_ROWS,
    NO_SUCH_ROW,
    ROW_SET_ASIDE,
    STANDARD_INPUT_TWICE,
    NO_TEMPORARY_FILE,
    MODEL_NEEDS_RECORDS,
    WEIGHTS_NOT_USED,

    OUTCOMES_IN_ONE_TABLE,

    TOO_MANY_GROUPS,
    TOO_FEW_GROUPS,
    NO_SUCH_GROUP,
    SMALL_GROUPS,
    GROUP_IS_INPUT,
    CUTOFF_DECIDES_NOTHING,

    LOG_UNREADABLE,
    NOT_A_LOG,
    EMPTY_LOG,
    NOT_REPLAYED,
    NO_CONTRIBUTIONS,
    UNUSUAL_INPUTS_NOT_LOGGED,
    POINTS_NOT_LOGGED,
    ROWS_WITHOUT_DECISION
}
