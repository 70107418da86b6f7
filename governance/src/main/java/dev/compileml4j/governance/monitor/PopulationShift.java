package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.measure.ActionRates;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.stats.inference.Proportion;
import java.util.List;
import java.util.Optional;

/**
 * How a current population differs from a reference one, with every figure of the JSON and the report.
 *
 * @param line empty without a cutoff or a policy
 * @param bands the PSI over the artifact's own bands, all of which are listed
 * @param scoreShift the current mean raw score less the reference one
 * @param features in scoring order
 * @param inputs one for each column that the artifact reads
 */
public record PopulationShift(
        Optional<ApprovalLine> line,
        Population reference,
        Population current,
        Stability bands,
        ScoreGap scoreShift,
        List<Feature> features,
        List<Input> inputs,
        List<OddColumn> broken,
        List<Problem> problems) {
    /**
     * One of the two tables.
     *
     * @param meanPoints the mean raw score, unclamped, on the display scale
     * @param baselineRank the share of rows that score under the baseline row, with ties counted as half
     * @param actions empty without a line
     * @param calibration empty when the table gave no outcomes
     */
    public record Population(
            long rows,
            double meanPoints,
            double meanPd,
            double baselineRank,
            Optional<ActionRates> actions,
            Optional<CalibrationSummary> calibration) {}

    /**
     * One numeric feature. A rank is the share of its values that are under its baseline, with ties counted as half
     * and missing values left out; it is empty when all are missing.
     */
    public record Feature(
            String name,
            String label,
            Stability stability,
            Optional<Double> referenceBaselineRank,
            Optional<Double> currentBaselineRank) {}

    /**
     * How often a column was missing, or held a label that the artifact does not store. No row counts twice.
     *
     * @param outOfRange empty unless the column is a number whose range in training is recorded
     */
    public record Input(String column, Rates missing, Rates unseen, Optional<Rates> outOfRange) {}

    /** One rate, in each of the tables. */
    public record Rates(Proportion reference, Proportion current) {}
}
