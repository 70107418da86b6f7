package dev.compileml4j.formats.source;

import java.util.function.ToDoubleFunction;

/**
 * A part of a model's margin that no tree can hold, such as a coefficient times a number. A model that has one can
 * predict and teach, but cannot be compiled directly.
 *
 * @param obstacle why it is no tree, as a clause
 * @param value of a row, which has a value for each feature; NaN where the model declines to predict
 */
public record SourceFormula(String obstacle, ToDoubleFunction<double[]> value) {}
