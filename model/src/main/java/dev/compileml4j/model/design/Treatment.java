package dev.compileml4j.model.design;

/** How a column scores its gaps, or one of its special codes. */
public sealed interface Treatment {
    enum Rule implements Treatment {
        /** By its own outcomes where they differ clearly, and otherwise as the baseline. */
        LEARNED,
        /** As the column's ordinary values do on average. */
        NEUTRAL,
        /** As the riskiest of the column's ordinary values. */
        WORST,
        /** The record gets no decision. Only for gaps. */
        REJECT
    }

    /** Points on the same footing as {@link ColumnDesign#points}, which must be fixed too. */
    record FixedPoints(int points) implements Treatment {}
}
