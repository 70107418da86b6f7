package dev.compileml4j.model;

/**
 * A value added while one feature lies over {@code above}, up to and including {@code upTo}. One end may be infinite.
 * It gets trees of its own, so it moves no other bin by as much as a rounding.
 */
public record RangeAdjustment(int feature, double above, double upTo, double value) {}
