package dev.compileml4j.model.provenance;

import dev.compileml4j.stats.inference.Interval;
import java.util.Optional;

/**
 * Out-of-fold Gini coefficients of the model and two yardsticks, on the same folds.
 *
 * @param teacher of unconstrained boosted trees, or of the model that was distilled
 * @param logistic of a weight-of-evidence logistic model; absent without outcomes
 */
public record YardstickGinis(double model, Interval teacher, Optional<Interval> logistic) {
    /** The teacher's Gini must be about three standard errors from 0, or a ratio to it is mostly noise. */
    private static final double LEAST_LOWER_SHARE = 1.0 / 3;

    /** The same yardsticks, for another model of the same table. */
    public YardstickGinis against(double otherModel) {
        return new YardstickGinis(otherModel, teacher, logistic);
    }

    /** The model's Gini as a share of the teacher's; NaN where the teacher's is too near to chance. */
    public double retention() {
        return teacher.value() > 0 && teacher.lower() > LEAST_LOWER_SHARE * teacher.value()
                ? model / teacher.value()
                : Double.NaN;
    }

    /** The Gini gained over the logistic model; NaN without one. */
    public double lift() {
        return logistic.map(gini -> model - gini.value()).orElse(Double.NaN);
    }
}
