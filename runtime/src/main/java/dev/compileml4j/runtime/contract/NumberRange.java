package dev.compileml4j.runtime.contract;

/** The numbers from one to another, both included. */
public record NumberRange(double least, double greatest) {
    /** Whether it is within, or beside an end by no more than passing through a 4-byte float can move a number. */
    public boolean containsRoughly(double value) {
        return contains(value) || (float) value == (float) least || (float) value == (float) greatest;
    }

    public boolean contains(double value) {
        return value >= least && value <= greatest;
    }
}
