package dev.compileml4j.model.monotone;

import java.util.List;

/** Whether an artifact's raw score follows its declared directions. */
public sealed interface Verdict {
    /** A sentence or two for the user. */
    String message();

    /** Proved, for every row. */
    record Holds(String message) implements Verdict {}

    /** Disproved by two rows of features, which differ in one feature only. */
    record Violated(
            String feature,
            List<Double> lowerRow,
            List<Double> higherRow,
            long lowerRawMicro,
            long higherRawMicro,
            String message)
            implements Verdict {}

    /** A tree goes the wrong way, and above depth 2 it was not settled whether the others always make up for it. */
    record Unproven(String feature, int tree, String message) implements Verdict {}
}
