package dev.compileml4j.stats.inference;

/** A figure with the bounds of its two-sided 95% confidence interval. */
public record Interval(double value, double lower, double upper) {
    public boolean contains(double other) {
        return lower <= other && other <= upper;
    }
}
