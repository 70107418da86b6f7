package dev.compileml4j.governance;

/** What validation as a whole says. Only the first two are an approval. */
public enum GateVerdict {
    /** The artifact was tested against outcomes, and nothing was found. */
    PASSED,
    /** The same, but an advisory or a broken feed is there for a reviewer to weigh. */
    ADVISORY,
    /** No check failed, but without a table of good and bad outcomes, nothing shows that the model works. */
    INCOMPLETE,
    /** A check failed; or validation was strict, and there is an advisory or a broken feed. */
    FAILED
}
