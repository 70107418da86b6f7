package dev.compileml4j.governance;

/** A figure with the bounds of its two-sided 95% confidence interval. */
public record Estimate(double value, double lower, double upper) {}
