package dev.compileml4j.compiler;

/** How a column scores its gaps, or one of its special codes. */
public enum GapTreatment {
    /** By their own outcomes where those differ clearly, and otherwise as the baseline. This is the default. */
    LEARNED,
    /** As the column's ordinary values do on average. */
    NEUTRAL,
    /** As the riskiest of the column's ordinary values. */
    WORST,
    /** The record gets no decision. Only for gaps. */
    REJECT
}
