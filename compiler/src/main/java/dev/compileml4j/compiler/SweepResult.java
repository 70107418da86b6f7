package dev.compileml4j.compiler;

/** One configuration of a sweep. A Gini is measured against the outcomes or, without any, against the teacher. */
public sealed interface SweepResult permits Sweep.Result {
    /** The most trees that were allowed. */
    int maxTrees();

    /** The depth that was allowed. */
    int depth();

    /** The bands that were asked for. */
    int maxBands();

    /** The trees that the artifact has. */
    int trees();

    /** The bands that the artifact has. */
    int bands();

    /** The Gini of the out-of-fold scores. */
    double gini();

    /** The lower end of its 95% interval; NaN without outcomes. */
    double giniLower();

    /** The upper end. */
    double giniUpper();

    /** The Gini as a share of the teacher's; NaN where the teacher is near to chance. */
    double retention();

    /** On the training rows, the Gini of the score less that of the band. */
    double giniLostToBands();

    /** Whether explanations leave no residual. */
    boolean exactAttribution();

    /** The size of the artifact's file. */
    long bytes();
}
