package dev.compileml4j.model.card;

import java.util.OptionalDouble;

/**
 * The rows of one line.
 *
 * @param share of the weight of all rows
 * @param badRate weighted; empty without outcomes or rows, and where it is {@linkplain Withholding withheld}
 */
public record LineEvidence(long rows, double share, OptionalDouble badRate) {}
