package dev.compileml4j.governance.change;

import dev.compileml4j.runtime.spec.Calibration;
import java.util.Map;

/**
 * How far one figure can move, over all the records that both artifacts decide. Each move is the new figure less the old.
 *
 * @param lowest no record's move is below its bound
 * @param highest no record's move is above its bound
 */
public record ProvenMove(Figure figure, End lowest, End highest) {
    public enum Figure {
        /** Of the PD that a decision states. */
        CALIBRATED_LOG_ODDS,
        /** Before the clamp and the calibration table. */
        MODEL_LOG_ODDS,
        /** The lender's, which are higher for safer. */
        POINTS
    }

    /**
     * The furthest move in one direction.
     *
     * @param bound infinite where a PD of exactly 0 or 1 may change
     * @param attained the move of the record, which is the furthest that was found
     * @param record its cells by column, where empty text is a gap
     */
    public record End(double bound, double attained, Map<String, String> record, int oldPdPpm, int newPdPpm) {
        public boolean isExact() {
            return bound == attained;
        }

        End negated() {
            return new End(0 - bound, 0 - attained, record, oldPdPpm, newPdPpm);
        }
    }

    /** Infinite at a PD of 0 or 1. */
    public static double logOdds(long pdPpm) {
        return StrictMath.log((double) pdPpm / (double) (Calibration.PPM - pdPpm));
    }
}
