package dev.compileml4j.model.provenance;

/**
 * Out-of-fold Gini coefficients, on the same folds and against the training target, of the model and two yardsticks.
 *
 * @param teacherGini of unconstrained deep boosted trees
 * @param logisticGini of a weight-of-evidence logistic model
 */
public record Yardsticks(double modelGini, double teacherGini, double logisticGini) {
    /** The model's Gini as a share of the teacher's; NaN where the teacher finds no ranking. */
    public double retention() {
        return teacherGini > 0 ? modelGini / teacherGini : Double.NaN;
    }

    /** The Gini gained over the logistic model. */
    public double lift() {
        return modelGini - logisticGini;
    }
}
