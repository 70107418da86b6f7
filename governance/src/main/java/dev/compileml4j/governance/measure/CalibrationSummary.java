package dev.compileml4j.governance.measure;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import java.util.List;

/**
 * Observed against predicted bad rates, over the rows that have an outcome.
 *
 * @param predicted the mean PD, from 0 to 1
 * @param brier the mean squared difference between PD and outcome
 * @param bands in the ladder's order, without those that have no outcomes
 */
public record CalibrationSummary(long rows, long bads, double predicted, double brier, List<BandCalibration> bands) {
    /** The bad rate, with its 95% Wilson interval. */
    public Interval observed() {
        return new Proportion(bads, rows).rate().orElseThrow();
    }
}
