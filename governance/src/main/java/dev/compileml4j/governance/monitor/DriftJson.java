package dev.compileml4j.governance.monitor;

import static dev.compileml4j.governance.measure.MeasureJson.orNull;

import dev.compileml4j.governance.measure.MeasureJson;
import dev.compileml4j.runtime.json.Json;

/** The JSON form of a {@link PopulationShift}. */
public final class DriftJson {
    private DriftJson() {}

    public static Json of(PopulationShift drift) {
        return Json.object()
                .with("artifact_hash", drift.artifactHash())
                .with("broken_feed", Json.array(drift.brokenFeed(), MeasureJson::of))
                .with("warnings", Json.array(drift.warnings(), Json::of))
                .with("reference", population(drift.reference()))
                .with("current", population(drift.current()))
                .with("bands", withStability(Json.object(), drift.bands()))
                .with("score_shift", MeasureJson.of(drift.scoreShift()))
                .with("features", Json.array(drift.features(), DriftJson::feature))
                .with("inputs", Json.array(drift.inputs(), DriftJson::input));
    }

    private static Json population(PopulationShift.Population population) {
        return Json.object()
                .with("rows", population.rows())
                .with("mean_points", population.meanPoints())
                .with("mean_pd", population.meanPd())
                .with("baseline_rank", population.baselineRank())
                .with("calibration", orNull(population.calibration(), MeasureJson::of));
    }

    private static Json feature(PopulationShift.Feature feature) {
        Json ranks = both(
                orNull(feature.referenceBaselineRank(), Json::of), orNull(feature.currentBaselineRank(), Json::of));
        return withStability(
                Json.object()
                        .with("feature", feature.name())
                        .with("label", feature.label())
                        .with("baseline_rank", ranks),
                feature.stability());
    }

    private static Json.Obj withStability(Json.Obj object, Stability stability) {
        return object.with("psi", stability.psi())
                .with("chance_psi", stability.chancePsi())
                .with("bins", Json.array(stability.bins(), DriftJson::bin));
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
                .with("out_of_range", orNull(input.outOfRange(), DriftJson::rates));
    }

    private static Json rates(PopulationShift.Rates rates) {
        return both(MeasureJson.of(rates.reference()), MeasureJson.of(rates.current()));
    }

    private static Json both(Json reference, Json current) {
        return Json.object().with("reference", reference).with("current", current);
    }
}
