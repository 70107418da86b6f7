package dev.compileml4j.export.sql;

/** Why an artifact cannot be written as a query. */
enum SqlRefusal {
    SQL_NAME_CLASH,
    SQL_TEXT_UNSUPPORTED,
    SQL_NAME_UNSUPPORTED,
    SQL_NO_SUCH_INPUT,
    EXPLAIN_NOT_EXACT,
    SQL_TOO_LARGE
}
