package dev.compileml4j.export.problems;

/** Why an artifact cannot be written as a query or a program. */
public enum ExportCode {
    EXPLAIN_NOT_EXACT,

    SQL_NAME_CLASH,
    SQL_TEXT_UNSUPPORTED,
    SQL_NAME_UNSUPPORTED,
    SQL_NO_SUCH_INPUT,
    SQL_TOO_LARGE,

    BAD_PROGRAM_ID,
    TEXT_HAS_NUL,
    REASON_CODE_NOT_ASCII
}
