package dev.compileml4j.governance;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.governance.monitor.AlertRules;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A threshold of monitoring. Those that validation has too mean the same there, and have the same defaults. */
public enum AlertLimit {
    /** The chance of any false alert, over all periods, segments and features together. */
    SIGNIFICANCE(Limit.SIGNIFICANCE),
    /** The largest PSI of the score, over the artifact's bands. */
    MAX_PSI(Limit.MAX_PSI),
    /** The largest PSI of a feature. */
    MAX_FEATURE_PSI(Limit.MAX_PSI),
    /** The largest share of the reference's Gini that may be lost. */
    MAX_GINI_DROP(Limit.MAX_GINI_DROP),
    /** The same, where the reference is a record of training that has only the Gini of the training rows themselves. */
    MAX_ROUGH_GINI_DROP(Limit.MAX_ROUGH_GINI_DROP),
    /** The largest ratio, either way, of observed to predicted odds, in their level and in their slope. */
    MAX_ODDS_RATIO(Limit.MAX_ODDS_RATIO);

    private final Limit like;

    AlertLimit(Limit like) {
        this.like = like;
    }

    /** The value that applies unless another is given. */
    public double defaultValue() {
        return like.defaultValue();
    }

    double checked(double value) {
        if (!like.allows(value)) {
            throw new SettingException(Sentence.of("").then(Setting.LIMIT, this).then(" must be " + like.range()));
        }
        return value;
    }

    /** With the default for each that is not stated. */
    static AlertRules rules(Map<AlertLimit, Double> stated) {
        ToDoubleFunction<AlertLimit> value = limit -> stated.getOrDefault(limit, limit.defaultValue());
        return new AlertRules(
                value.applyAsDouble(SIGNIFICANCE),
                value.applyAsDouble(MAX_PSI),
                value.applyAsDouble(MAX_FEATURE_PSI),
                value.applyAsDouble(MAX_GINI_DROP),
                value.applyAsDouble(MAX_ROUGH_GINI_DROP),
                value.applyAsDouble(MAX_ODDS_RATIO));
    }
}
