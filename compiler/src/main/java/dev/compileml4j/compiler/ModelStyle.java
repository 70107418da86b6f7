package dev.compileml4j.compiler;

/** What a trained model is for. */
public enum ModelStyle {
    /** The best ranking that sound shapes allow. */
    ACCURATE,
    /** A card of a page or two: few characteristics, few bins at round cuts, and whole points. */
    SCORECARD
}
