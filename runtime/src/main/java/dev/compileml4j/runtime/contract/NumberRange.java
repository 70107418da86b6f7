package dev.compileml4j.runtime.contract;

/** The numbers from one to another, both included. */
public record NumberRange(double least, double greatest) {
    public boolean contains(double value) {
        return value >= least && value <= greatest;
    }
}
