package dev.compileml4j.export.parity;

/** One column's value in a record. */
public sealed interface ParityValue {
    /** A number, or a category written as one. NaN is missing. */
    record Numeric(double value) implements ParityValue {}

    /** A category or a boolean, written as text. Empty is missing. */
    record Label(String text) implements ParityValue {}
}
