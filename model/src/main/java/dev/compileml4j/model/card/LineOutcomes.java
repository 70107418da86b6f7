package dev.compileml4j.model.card;

import dev.compileml4j.stats.outcomes.OutcomeCounts;

/**
 * The outcomes in one line of a table, or in one band.
 *
 * @param weighted in which an aggregated row counts as all its rows
 * @param people in which the copies of a row are one person, and so are a customer's rows
 * @param badPeople those with a bad outcome, whatever their weights
 */
public record LineOutcomes(OutcomeCounts weighted, double people, double badPeople) {
    static final LineOutcomes NONE = new LineOutcomes(OutcomeCounts.NONE, 0, 0);

    public long rows() {
        return weighted.rows();
    }

    LineOutcomes plus(LineOutcomes other) {
        return new LineOutcomes(weighted.plus(other.weighted), people + other.people, badPeople + other.badPeople);
    }
}
