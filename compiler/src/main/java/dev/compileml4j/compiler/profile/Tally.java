package dev.compileml4j.compiler.profile;

import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.sample.Column;
import java.util.List;

/**
 * Some of a table's rows.
 *
 * @param rows with each aggregated row as its count
 * @param cases the same, with copies as one
 * @param people the same, with a customer's rows as one
 */
public record Tally(long rows, double cases, double people, OutcomeCounts outcomes) {
    /** With fewer people, a label or a bad rate would point at the people behind it. */
    static final int FEW = Column.FEWEST_ROWS_OF_A_LABEL;

    static final Tally NONE = new Tally(0, 0, 0, OutcomeCounts.NONE);

    /** Three copies are a third of a case each, which need not add up to 1. */
    private static final double ROUNDING = 1e-6;

    public static Tally sum(List<Tally> parts) {
        return parts.stream().reduce(NONE, Tally::plus);
    }

    public Tally plus(Tally other) {
        return new Tally(rows + other.rows, cases + other.cases, people + other.people, outcomes.plus(other.outcomes));
    }

    public boolean isFew() {
        return people + ROUNDING < FEW;
    }

    boolean reaches(double leastCases) {
        return cases + ROUNDING >= leastCases;
    }

    Tally atRate(double badRate) {
        double weight = outcomes.weight();
        return new Tally(
                rows,
                cases,
                people,
                new OutcomeCounts(outcomes.rows(), weight, outcomes.squaredWeight(), weight * badRate));
    }

    double badRate() {
        return outcomes.boundedBadRate();
    }
}
