package dev.compileml4j.governance.stats;

import dev.compileml4j.governance.Estimate;
import java.util.List;

/**
 * Observed against predicted bad rates, over the rows that have an outcome.
 *
 * @param predicted the mean PD, from 0 to 1
 * @param observed the bad rate, with its 95% Wilson interval
 * @param brier the mean squared difference between PD and outcome
 * @param bands in the ladder's order, without those that have no outcomes
 */
public record Calibration(
        long rows, long bads, double predicted, Estimate observed, double brier, List<BandCalibration> bands) {
    public Calibration {
        bands = List.copyOf(bands);
    }
}
