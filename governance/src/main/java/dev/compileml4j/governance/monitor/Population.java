package dev.compileml4j.governance.monitor;

import dev.compileml4j.governance.measure.ActionRates;
import dev.compileml4j.governance.measure.CalibrationSummary;
import java.util.Optional;

/**
 * The figures of some rows, by weight. A number that the record of training lacks is NaN.
 *
 * @param meanPoints the mean raw score, unclamped, on the display scale
 * @param baselineRank the share of rows that score under the baseline row, with ties counted as half
 * @param actions empty without a cutoff or a policy
 * @param calibration empty when no row has an outcome
 * @param ranking empty without both good and bad rows
 */
public record Population(
        long rows,
        double weight,
        double meanPoints,
        double meanPd,
        double baselineRank,
        Optional<ActionRates> actions,
        Optional<CalibrationSummary> calibration,
        Optional<RankingPower> ranking) {
    public long rowsWithOutcome() {
        return calibration.map(CalibrationSummary::rows).orElse(0L);
    }

    public double shareWithOutcome() {
        return (double) rowsWithOutcome() / (double) rows;
    }

    public boolean outcomesPartlyIn() {
        return rowsWithOutcome() > 0 && rowsWithOutcome() < rows;
    }

    /** Why there is no Gini, or why it is in doubt; empty if every outcome is in. */
    public Optional<String> outcomeNote() {
        if (calibration.isEmpty()) {
            return Optional.of("no outcomes yet");
        } else if (ranking.isEmpty()) {
            return Optional.of(calibration.get().bads() == 0 ? "no bad rows" : "no good rows");
        }
        return outcomesPartlyIn()
                ? Optional.of(Math.max(1, 100 * rowsWithOutcome() / rows) + "% of outcomes in")
                : Optional.empty();
    }
}
