package dev.compileml4j.governance.monitor;

import dev.compileml4j.stats.inference.Interval;

/**
 * How well the score ranks some rows. What the record of training lacks, such as the bounds of its KS, is NaN.
 *
 * @param inSample whether the rows are those that the model was fitted on, which flatter it
 */
public record RankingPower(Interval gini, Interval ks, boolean inSample) {}
