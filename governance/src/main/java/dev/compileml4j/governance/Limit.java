package dev.compileml4j.governance;

/** A threshold of validation. Each is a number from 0 to 1. */
public enum Limit {
    /** Check 3: the least Spearman correlation between a distilled artifact and its source. */
    MIN_RANK_AGREEMENT(0.9),
    /** Check 3: the least share of the source's Gini that a distilled artifact keeps. */
    MIN_RETENTION(0.9),
    /** Check 4: the largest share of rows that may have one and the same score. */
    MAX_TIE_SHARE(0.25),
    /** Check 4: the most Gini that may be lost by using the band in place of the score. */
    MAX_GINI_LOSS(0.1),
    /** Checks 5 and 11: the chance of a false alarm, over all bands together. */
    SIGNIFICANCE(0.01),
    /** Check 6: the largest share of rows that may change band. */
    MAX_CHURN(0.15),
    /** Check 7: the noise, in standard deviations of each feature. */
    NOISE(0.01),
    /** Check 7: the least mean Jaccard similarity of the reasons before and after the noise. */
    MIN_JACCARD(0.5);

    private final double defaultValue;

    Limit(double defaultValue) {
        this.defaultValue = defaultValue;
    }

    /** The value that applies unless another is given. */
    public double defaultValue() {
        return defaultValue;
    }
}
