package dev.compileml4j.governance.change;

import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import java.util.OptionalDouble;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;

/**
 * A figure that an artifact gives a record, and that never falls as the raw score rises.
 *
 * @param level the integer that the runtime works out from the raw score
 * @param perMicro the figure's slope, if it is a straight line in the raw score
 */
record Gauge(LongUnaryOperator level, LongToDoubleFunction ofLevel, OptionalDouble perMicro) {
    /** Of the PD in whole parts per million, after the clamp and the calibration table. Infinite at a PD of 0 or 1. */
    static Gauge calibratedLogOdds(ArtifactContent content) {
        Grading grading = new Grading(content);
        return new Gauge(raw -> grading.pdPpm(grading.latentMicro(raw)), ProvenMove::logOdds, OptionalDouble.empty());
    }

    static Gauge modelLogOdds(RawUnit unit) {
        return new Gauge(raw -> raw, unit::of, OptionalDouble.of(unit.perMicro()));
    }

    /** The lender's points with their sign changed, so that they rise with risk too. */
    static Gauge pointsLost(ArtifactContent content) {
        Grading grading = new Grading(content);
        Points points = content.points().orElseThrow();
        return new Gauge(
                raw -> grading.latentInt(grading.latentMicro(raw)),
                latent -> (double) -points.of(latent),
                OptionalDouble.empty());
    }

    double of(long rawMicro) {
        return ofLevel.applyAsDouble(level.applyAsLong(rawMicro));
    }
}
