package dev.compileml4j.export.program;

/** Why an artifact cannot be written as a program. */
enum ProgramRefusal {
    BAD_PROGRAM_ID,
    TEXT_HAS_NUL,
    REASON_CODE_NOT_ASCII,
    EXPLAIN_NOT_EXACT
}
