package dev.compileml4j.governance;

/** A threshold of validation. A ratio of odds is 1 or more, a PSI 0 or more, and each of the others is a number from 0 to 1. */
public enum Limit {
    /** Check 3: the least Spearman correlation between a distilled artifact and a source that ranks better. */
    MIN_RANK_AGREEMENT(0.9),
    /** Check 3: the least share of the source's Gini that a distilled artifact keeps. */
    MIN_RETENTION(0.9),
    /** Check 4: the largest share of rows that may have one and the same score. */
    MAX_TIE_SHARE(0.25),
    /** Check 4: the most Gini that may be lost by using the band in place of the score. */
    MAX_GINI_LOSS(0.1),
    /** What counts as beyond chance: the p-value below which a material fault fails a check. */
    SIGNIFICANCE(0.01),
    /** Check 6: the largest share of rows that may change band. Beyond it, {@link #MAX_PSI} decides. */
    MAX_CHURN(0.15),
    /** Check 7: the noise, in standard deviations of each feature. */
    NOISE(0.01),
    /** Check 7: the least mean Jaccard similarity of the reasons before and after the noise. */
    MIN_JACCARD(0.5),
    /** Check 3: the largest share of rows on which a direct import may differ from its source for a known cause. */
    MAX_DIFFERING_SHARE(0.01),
    /** Check 5: the largest share by which a band's bad rate may lie below that of a safer band. */
    MAX_RATE_FALL(0.2),
    /** Check 6: the largest PSI of the bands' shares since training. It may be above 1. */
    MAX_PSI(0.25, 0, Double.MAX_VALUE),
    /** Checks 5 and 10: the Gini at or below which the artifact is taken not to rank at all. */
    MIN_GINI(0.05),
    /** Check 10: the largest share of its recorded out-of-sample Gini that the artifact may have lost. */
    MAX_GINI_DROP(0.2),
    /** Check 10, without such a record: the same for its in-sample Gini, and for a logistic model's. */
    MAX_ROUGH_GINI_DROP(0.5),
    /** Check 10: the largest share of the champion's Gini that the artifact may lack. */
    MAX_CHAMPION_GAP(0.1),
    /** Check 11: the largest ratio, either way, of observed to predicted odds, in their level and in their slope. */
    MAX_ODDS_RATIO(1.5, 1, Double.MAX_VALUE),
    /** Check 11: the same in one band. Beyond it, {@link #MAX_MISPLACED_BADS} decides. */
    MAX_BAND_ODDS_RATIO(2, 1, Double.MAX_VALUE),
    /** Check 11: the largest error of such bands together, as a share of all bad rows. */
    MAX_MISPLACED_BADS(0.1);

    private final double defaultValue;
    private final double least;
    private final double most;

    Limit(double defaultValue) {
        this(defaultValue, 0, 1);
    }

    Limit(double defaultValue, double least, double most) {
        this.defaultValue = defaultValue;
        this.least = least;
        this.most = most;
    }

    /** The value that applies unless another is given. */
    public double defaultValue() {
        return defaultValue;
    }

    boolean allows(double value) {
        return value >= least && value <= most;
    }

    /** The values that it allows, to follow "must be". */
    String range() {
        return most == 1 ? "from 0 to 1" : (int) least + " or more";
    }
}
