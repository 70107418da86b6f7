package dev.compileml4j.scoring.scan;

/** The codes of a pass's own refusals and warnings. A bad cell has the code of the runtime's {@code Fault}. */
public enum ScanCode {
    NOT_LOGGABLE,
    WRONG_VALUE_COUNT,
    LOOKS_ENCODED,
    BROKEN_FEED,
    COLUMN_SHIFTED,
    UNUSUAL_VALUES
}
