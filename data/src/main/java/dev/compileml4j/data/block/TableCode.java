package dev.compileml4j.data.block;

/** The codes of the reader's refusals and warnings. */
public enum TableCode {
    // The file.
    UNREADABLE_FILE,
    NOT_A_TEXT_TABLE,
    WRONG_ENCODING,
    EMPTY_TABLE,
    BROKEN_QUOTES,
    ROW_TOO_LARGE,
    AMBIGUOUS_EMPTY_LINE,
    NOT_ONE_ROW,
    ALL_ROWS_REJECTED,

    // The header.
    NO_HEADER,
    NAMES_DO_NOT_FIT,
    DUPLICATE_COLUMN,
    AMBIGUOUS_COLUMN,
    NO_SUCH_COLUMN,

    // One row.
    RAGGED_ROW,
    UNNAMED_VALUE,
    NOT_A_RECORD,
    NOT_A_NUMBER,
    NOT_A_JSON_RECORD,
    UNUSABLE_VALUE,

    // Warnings.
    ROWS_REJECTED,
    TITLE_SKIPPED,
    ROW_NAMES_FOUND,
    EMPTY_ROWS_SKIPPED,
    HEADINGS_SKIPPED,
    FOOTER_SKIPPED,
    ROW_COUNT_DIFFERS,
    KEYS_ABSENT,
    POSSIBLE_HEADER,
    POSSIBLE_TOTALS
}
