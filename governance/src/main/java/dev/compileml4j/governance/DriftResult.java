package dev.compileml4j.governance;

import static dev.compileml4j.governance.MeasureJson.orNull;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.monitor.Stability;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@link PopulationShift} as a caller sees it: its main figures, and all of them as JSON. */
record DriftResult(
        String artifactHash,
        PopulationShift shift,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements Drift {
    @Override
    public double bandPsi() {
        return shift.bands().psi();
    }

    @Override
    public Map<String, Double> featurePsi() {
        Map<String, Double> byName = new LinkedHashMap<>();
        for (PopulationShift.Feature feature : shift.features()) {
            byName.put(feature.name(), feature.stability().psi());
        }
        return Collections.unmodifiableMap(byName);
    }

    @Override
    public double shiftPoints() {
        return shift.scoreShift().total().points();
    }

    @Override
    public Map<String, Double> featureShiftPoints() {
        return shift.scoreShift().featurePoints();
    }

    @Override
    public Optional<Estimate> referenceApprovalRate() {
        return approvalRate(shift.reference());
    }

    @Override
    public Optional<Estimate> currentApprovalRate() {
        return approvalRate(shift.current());
    }

    private static Optional<Estimate> approvalRate(PopulationShift.Population population) {
        return population
                .actions()
                .flatMap(actions -> actions.approved().rate())
                .map(ComparisonResult::estimate);
    }

    @Override
    public String toJson() {
        Json.Obj opening = Json.object()
                .with("artifact_hash", artifactHash)
                .with("broken_feed", Json.array(brokenFeed, MeasureJson::of))
                .with("warnings", Json.array(warnings, Json::of));
        return JsonWriter.indented(shift.line()
                .map(line -> MeasureJson.withLine(opening, line))
                .orElse(opening)
                .with("reference", population(shift.reference()))
                .with("current", population(shift.current()))
                .with("bands", withStability(Json.object(), shift.bands()))
                .with("score_shift", MeasureJson.of(shift.scoreShift()))
                .with("features", Json.array(shift.features(), DriftResult::feature))
                .with("inputs", Json.array(shift.inputs(), DriftResult::input)));
    }

    private Json population(PopulationShift.Population population) {
        Json.Obj figures = Json.object()
                .with("rows", population.rows())
                .with("mean_points", population.meanPoints())
                .with("mean_pd", population.meanPd())
                .with("baseline_rank", population.baselineRank());
        return population
                .actions()
                .map(actions ->
                        MeasureJson.withActions(figures, actions, shift.line().orElseThrow()))
                .orElse(figures)
                .with("calibration", orNull(population.calibration(), MeasureJson::of));
    }

    private static Json feature(PopulationShift.Feature feature) {
        Json ranks = both(
                orNull(feature.referenceBaselineRank(), Json::of), orNull(feature.currentBaselineRank(), Json::of));
        Json.Obj named = Json.object().with("feature", feature.name()).with("label", feature.label());
        return withStability(named.with("baseline_rank", ranks), feature.stability());
    }

    private static Json.Obj withStability(Json.Obj object, Stability stability) {
        return object.with("psi", stability.psi())
                .with("chance_psi", stability.chancePsi())
                .with("bins", Json.array(stability.bins(), DriftResult::bin));
    }

    private static Json bin(Stability.Bin bin) {
        return Json.object()
                .with("bin", bin.label())
                .with("reference", bin.referenceRows())
                .with("current", bin.currentRows())
                .with("psi", bin.psi());
    }

    private static Json input(PopulationShift.Input input) {
        return Json.object()
                .with("column", input.column())
                .with("missing", rates(input.missing()))
                .with("unseen", rates(input.unseen()))
                .with("out_of_range", orNull(input.outOfRange(), DriftResult::rates));
    }

    private static Json rates(PopulationShift.Rates rates) {
        return both(MeasureJson.of(rates.reference()), MeasureJson.of(rates.current()));
    }

    private static Json both(Json reference, Json current) {
        return Json.object().with("reference", reference).with("current", current);
    }
}
