package dev.compileml4j.governance.validate;

/** How a check ended. The public {@code Check.Status} has the same constants, and says what each means. */
public enum CheckStatus {
    PASSED,
    FAILED,
    ADVISORY,
    SKIPPED
}
