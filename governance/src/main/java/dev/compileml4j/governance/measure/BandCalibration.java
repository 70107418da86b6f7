package dev.compileml4j.governance.measure;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;

/**
 * Observed against predicted in one band that has outcomes.
 *
 * @param index the band's position in the artifact's ladder, from 0
 * @param predicted the mean PD of these rows, from 0 to 1
 */
public record BandCalibration(int index, String band, long rows, long bads, double predicted) {
    public Proportion badShare() {
        return new Proportion(bads, rows);
    }

    /** The bad rate, with its 95% Wilson interval. */
    public Interval observed() {
        return badShare().rate().orElseThrow();
    }

    /** About one sound band in twenty is outside by chance. */
    public boolean withinInterval() {
        return observed().contains(predicted);
    }
}
