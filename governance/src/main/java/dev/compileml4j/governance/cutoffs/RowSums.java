package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.read.RowOutcome;

/**
 * The sums of some rows. All but the counts of rows are weighted.
 *
 * @param outcomes of the rows that have one
 * @param exposurePpm each exposure times its PD in millionths
 */
record RowSums(
        long rows,
        OutcomeCounts outcomes,
        double weight,
        double pdPpm,
        double exposure,
        double exposurePpm,
        double badExposure) {

    static final RowSums NONE = new RowSums(0, OutcomeCounts.NONE, 0, 0, 0, 0, 0);

    static RowSums ofRow(double weight, int pdPpm, RowOutcome outcome, double exposure) {
        double bad = outcome == RowOutcome.BAD ? weight : 0;
        return new RowSums(
                1,
                outcome == RowOutcome.UNKNOWN ? OutcomeCounts.NONE : new OutcomeCounts(1, weight, weight * weight, bad),
                weight,
                weight * pdPpm,
                weight * exposure,
                weight * exposure * pdPpm,
                bad * exposure);
    }

    RowSums plus(RowSums other) {
        return new RowSums(
                rows + other.rows,
                outcomes.plus(other.outcomes),
                weight + other.weight,
                pdPpm + other.pdPpm,
                exposure + other.exposure,
                exposurePpm + other.exposurePpm,
                badExposure + other.badExposure);
    }
}
