package dev.compileml4j.governance.measure;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.List;

/**
 * Observed against predicted bad rates, by weight, over the rows that have an outcome.
 *
 * @param predicted the mean PD, from 0 to 1
 * @param brier the mean squared difference between PD and outcome
 * @param bands in the ladder's order, without those that have no outcomes
 */
public record CalibrationSummary(WeightSum bad, WeightSum good, double predicted, double brier, List<Band> bands) {
    public long rows() {
        return bad.rows() + good.rows();
    }

    public long bads() {
        return bad.rows();
    }

    public Proportion badShare() {
        return Proportion.of(bad, good);
    }

    /** The bad rate, with its 95% Wilson interval. */
    public Interval observed() {
        return badShare().rate().orElseThrow();
    }

    /**
     * Observed against predicted in one band that has outcomes.
     *
     * @param index the band's position in the artifact's ladder, from 0
     * @param predicted the mean PD of these rows, from 0 to 1
     */
    public record Band(int index, String label, WeightSum bad, WeightSum good, double predicted) {
        public long rows() {
            return bad.rows() + good.rows();
        }

        public long bads() {
            return bad.rows();
        }

        public Proportion badShare() {
            return Proportion.of(bad, good);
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
}
