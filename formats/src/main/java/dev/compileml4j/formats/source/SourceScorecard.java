package dev.compileml4j.formats.source;

import dev.compileml4j.runtime.spec.Calibration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a scorecard's file says beyond its points.
 *
 * @param higherIsSafer empty where the file does not say
 * @param microScale for the export of an artifact, the points that make a score of 1
 * @param pdTable for the export of an artifact, its PDs by those points
 * @param reasons by the name of a feature
 */
public record SourceScorecard(
        Optional<Boolean> higherIsSafer,
        OptionalLong microScale,
        Optional<Calibration> pdTable,
        Map<String, Reason> reasons) {
    public static final SourceScorecard NONE =
            new SourceScorecard(Optional.empty(), OptionalLong.empty(), Optional.empty(), Map.of());

    /**
     * The reason that a scorecard gives for one feature.
     *
     * @param missingCode the code of a gap, where it has its own
     * @param missingValues the values that count as a gap
     * @param baseline the values whose points are nearest to the baseline score that reasons are measured from
     */
    public record Reason(
            Optional<String> code, Optional<String> missingCode, ValueSet missingValues, ValueSet baseline) {}
}
