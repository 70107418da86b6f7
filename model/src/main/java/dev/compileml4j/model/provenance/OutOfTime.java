package dev.compileml4j.model.provenance;

import dev.compileml4j.stats.ranking.RankingEstimate;

/**
 * How the latest period is ranked by models that were trained on the earlier rows, or by a model that was imported as it is.
 *
 * @param from the period's first date, such as 2024-01-31
 */
public record OutOfTime(String from, long rows, RankingEstimate ranking) {}
