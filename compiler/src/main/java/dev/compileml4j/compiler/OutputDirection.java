package dev.compileml4j.compiler;

/** What a higher output of an imported regressor or scorecard means. */
public enum OutputDirection {
    /** As in a credit score. */
    SAFER,
    /** As in the log-odds of a default. */
    RISKIER
}
