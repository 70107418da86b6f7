package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.BrokenColumn;
import dev.compileml4j.governance.Drift;
import dev.compileml4j.governance.stats.Calibration;
import dev.compileml4j.governance.stats.Proportion;
import dev.compileml4j.governance.stats.ScoreGap;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A {@link Drift} with every figure, for the JSON and the report.
 *
 * @param bands the PSI over the artifact's own bands, all of which are listed
 * @param scoreShift the current mean raw score less the reference one
 * @param features in scoring order
 * @param inputs one for each column that the artifact reads
 */
public record DriftResult(
        String artifactHash,
        Population reference,
        Population current,
        Stability bands,
        ScoreGap scoreShift,
        List<Feature> features,
        List<Input> inputs,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements Drift {
    public DriftResult {
        features = List.copyOf(features);
        inputs = List.copyOf(inputs);
        brokenFeed = List.copyOf(brokenFeed);
        problems = List.copyOf(problems);
        warnings = List.copyOf(warnings);
    }

    /**
     * One of the two tables.
     *
     * @param meanPoints the mean raw score, unclamped, on the display scale
     * @param baselineRank the share of rows that score under the baseline row, with ties counted as half
     * @param calibration empty when the table gave no outcomes
     */
    public record Population(
            long rows, double meanPoints, double meanPd, double baselineRank, Optional<Calibration> calibration) {}

    /**
     * One numeric feature. A rank is the share of its values that are under its baseline, with ties counted as half
     * and missing values left out; it is empty when all are missing.
     */
    public record Feature(
            String name,
            String label,
            Stability stability,
            Optional<Double> referenceBaselineRank,
            Optional<Double> currentBaselineRank) {}

    /**
     * How often a column was missing, or held a label that the artifact does not store. No row counts twice.
     *
     * @param outOfRange empty unless the column is a number whose range in training is recorded
     */
    public record Input(String column, Rates missing, Rates unseen, Optional<Rates> outOfRange) {}

    /** One rate, in each of the tables. */
    public record Rates(Proportion reference, Proportion current) {}

    @Override
    public double bandPsi() {
        return bands.psi();
    }

    @Override
    public Map<String, Double> featurePsi() {
        Map<String, Double> byName = new LinkedHashMap<>();
        features.forEach(
                feature -> byName.put(feature.name(), feature.stability().psi()));
        return Collections.unmodifiableMap(byName);
    }

    @Override
    public double shiftPoints() {
        return scoreShift.total().points();
    }

    @Override
    public Map<String, Double> featureShiftPoints() {
        return scoreShift.featurePoints();
    }

    @Override
    public String toJson() {
        return JsonWriter.indented(DriftJson.of(this));
    }
}
