package dev.compileml4j.governance;

import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.governance.monitor.Population;
import dev.compileml4j.governance.monitor.Slice;
import dev.compileml4j.stats.inference.Interval;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The current rows of one period, one segment or both. With neither, it is all of them. Every figure but the counts of rows is by weight.
 *
 * @param approvalRate empty without a cutoff or a policy
 * @param bandPsi the population stability index over the artifact's bands
 * @param chancePsi the index that sampling alone exceeds about one time in twenty
 * @param featurePsi by name, in scoring order; empty for a log
 * @param featureShiftPoints the change in mean raw score by feature, from the largest part in either direction
 * @param gini empty, as is KS, without both good and bad rows
 * @param observedBadRate empty, as is the predicted one, if no row has an outcome
 * @param predictedBadRate the mean PD of the rows that have an outcome
 */
public record DriftSlice(
        Optional<String> period,
        Optional<String> segment,
        long rows,
        long rowsWithOutcome,
        Optional<Estimate> approvalRate,
        double bandPsi,
        double chancePsi,
        Map<String, Double> featurePsi,
        Map<String, Double> featureShiftPoints,
        Optional<Estimate> gini,
        Optional<Estimate> ks,
        Optional<Estimate> observedBadRate,
        OptionalDouble predictedBadRate) {
    static DriftSlice of(Slice slice) {
        Population rows = slice.figures();
        Map<String, Double> psi = new LinkedHashMap<>();
        slice.features()
                .forEach(feature -> psi.put(feature.name(), feature.stability().psi()));
        return new DriftSlice(
                slice.period(),
                slice.segment(),
                rows.rows(),
                rows.rowsWithOutcome(),
                approvalRate(rows),
                slice.bands().psi(),
                slice.bands().chancePsi(),
                Collections.unmodifiableMap(psi),
                slice.scoreShift().map(ScoreGap::featurePoints).orElse(Map.of()),
                rows.ranking().map(found -> estimate(found.gini())),
                rows.ranking().map(found -> estimate(found.ks())),
                rows.calibration().map(rates -> estimate(rates.observed())),
                rows.calibration().stream()
                        .mapToDouble(CalibrationSummary::predicted)
                        .findFirst());
    }

    static Optional<Estimate> approvalRate(Population rows) {
        return rows.actions().flatMap(actions -> actions.approved().rate()).map(DriftSlice::estimate);
    }

    static Estimate estimate(Interval figure) {
        return new Estimate(figure.value(), figure.lower(), figure.upper());
    }
}
