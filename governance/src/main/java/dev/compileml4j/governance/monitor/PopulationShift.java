package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.stats.inference.Proportion;
import java.util.List;
import java.util.Optional;

/**
 * How a current population differs from a reference one, with every figure of the JSON and the report.
 *
 * @param line empty without a cutoff or a policy
 * @param whole all the current rows. Only its features have their bins
 * @param periods in time order
 * @param baselineRanks in scoring order
 * @param inputs one for each column that the artifact reads; none if neither side has the rates
 */
public record PopulationShift(
        MonitorSettings settings,
        Optional<ApprovalLine> line,
        boolean outcomesAskedFor,
        Side referenceSide,
        Side currentSide,
        Slice whole,
        List<Slice> periods,
        List<Slice> segments,
        List<Slice> periodSegments,
        List<Ranks> baselineRanks,
        List<Input> inputs,
        DriftVerdict verdict,
        List<OddColumn> broken,

        List<Problem> problems) {
    public Population reference() {
        return whole.reference();
    }

    public Population current() {
        return whole.figures();
    }

    /** Those of this slice and of its parts. */
    public List<Alert> alertsIn(Slice slice) {
        return verdict.alerts().stream()
                .filter(alert -> slice.period().isEmpty() || slice.period().equals(alert.period()))
                .filter(alert -> slice.segment().isEmpty() || slice.segment().equals(alert.segment()))
                .toList();
    }

    /** A sentence that says which rows were weighted, if any were. */
    public Optional<String> weightNote() {
        Optional<String> before = referenceSide.weightColumn();
        Optional<String> after = currentSide.weightColumn();
        String which = before.equals(after) ? "Rows" : after.isPresent() ? "The current rows" : "The reference rows";
        return after.or(() -> before).map(column -> which + " are weighted by " + Records.quote(column) + ".");
    }

    /** Where one of the two populations came from, and the weights that it was counted by. */
    public record Side(RowSource source, Optional<String> weightColumn) {}

    /** The share of a feature's values that are under its baseline, with ties counted as half; empty if all are missing or unknown. */
    public record Ranks(Optional<Double> reference, Optional<Double> current) {}

    /**
     * How often a column was missing, or held a label that the artifact does not store. No row counts twice.
     *
     * @param outOfRange empty unless the column is a number whose range in training is recorded
     */
    public record Input(String column, Rates missing, Rates unseen, Optional<Rates> outOfRange) {}

    /** One rate, in each of the populations. The record of training may lack it. */
    public record Rates(Optional<Proportion> reference, Proportion current) {}
}
