package dev.compileml4j.formats;

/** What the sum of a model's trees is, for a model with a custom objective, whose file does not say. */
public enum StatedLink {
    /** The sum is log-odds, so the prediction is its logistic function. */
    LOGIT,
    /** The sum is the prediction itself. */
    IDENTITY
}
