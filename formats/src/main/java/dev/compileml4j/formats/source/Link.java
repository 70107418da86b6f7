package dev.compileml4j.formats.source;

import dev.compileml4j.formats.StatedLink;
import dev.compileml4j.stats.logistic.Logistic;

/** How a model's margin, the sum of its trees, becomes its prediction. */
public enum Link {
    /** A regressor, or a forest that averages probabilities. */
    IDENTITY,
    /** The margin is log-odds, and the prediction is a probability. */
    LOGIT,
    /** The margin is log-odds, and is the prediction as it is. */
    RAW_LOG_ODDS,
    /** The margin is squared, keeping its sign. */
    SIGNED_SQUARE;

    public static Link of(StatedLink stated) {
        return switch (stated) {
            case LOGIT -> LOGIT;
            case IDENTITY -> IDENTITY;
        };
    }

    public double apply(double margin) {
        return switch (this) {
            case IDENTITY, RAW_LOG_ODDS -> margin;
            case LOGIT -> Logistic.probability(margin);
            case SIGNED_SQUARE -> margin * Math.abs(margin);
        };
    }

    public boolean marginIsLogOdds() {
        return this == LOGIT || this == RAW_LOG_ODDS;
    }
}
