package dev.compileml4j.governance.stats;

import dev.compileml4j.governance.Estimate;

/**
 * Observed against predicted in one band that has outcomes.
 *
 * @param index the band's position in the artifact's ladder, from 0
 * @param predicted the mean PD of these rows, from 0 to 1
 * @param observed their bad rate, with its 95% Wilson interval
 */
public record BandCalibration(int index, String band, long rows, long bads, double predicted, Estimate observed) {
    /** About one sound band in twenty is outside by chance. */
    public boolean withinInterval() {
        return observed.lower() <= predicted && predicted <= observed.upper();
    }
}
