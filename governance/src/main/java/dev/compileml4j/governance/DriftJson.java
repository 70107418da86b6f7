package dev.compileml4j.governance;

import static dev.compileml4j.governance.MeasureJson.figure;
import static dev.compileml4j.governance.MeasureJson.orNull;

import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.governance.monitor.Alert;
import dev.compileml4j.governance.monitor.AlertRules;
import dev.compileml4j.governance.monitor.DriftVerdict;
import dev.compileml4j.governance.monitor.MonitorSettings;
import dev.compileml4j.governance.monitor.Population;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.monitor.RankingPower;
import dev.compileml4j.governance.monitor.Slice;
import dev.compileml4j.governance.monitor.Stability;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.stats.inference.Interval;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Every figure of a {@link PopulationShift}, with the verdict first. */
record DriftJson(PopulationShift shift) {
    /** Of a segment in a period, since there may be thousands of those. */
    private static final int FEATURES_OF_A_CELL = 5;

    Json of(String artifactHash, List<BrokenColumn> brokenFeed, List<String> warnings) {
        Json.Obj opening = Json.object()
                .with("verdict", verdict(shift.verdict()))
                .with("artifact_hash", artifactHash)
                .with("broken_feed", Json.array(brokenFeed, MeasureJson::of))
                .with("warnings", Json.array(warnings, Json::of));
        Slice whole = shift.whole();
        Json.Obj json = shift.line()
                .map(line -> MeasureJson.withLine(opening, line))
                .orElse(opening)
                .with("reference", withFigures(side(shift.referenceSide()), shift.reference()))
                .with("current", withFigures(side(shift.currentSide()), shift.current()))
                .with("bands", withBins(Json.object(), whole.bands()))
                .with("score_shift", orNull(whole.scoreShift(), MeasureJson::of))
                .with(
                        "features",
                        Json.array(
                                IntStream.range(0, whole.features().size())
                                        .boxed()
                                        .toList(),
                                this::feature))
                .with("inputs", Json.array(shift.inputs(), DriftJson::input));
        MonitorSettings settings = shift.settings();
        if (settings.periodColumn().isPresent()) {
            json = json.with("period_column", settings.periodColumn().get())
                    .with("periods", Json.array(shift.periods(), this::slice));
        }
        if (settings.segmentColumn().isPresent()) {
            json = json.with("segment_column", settings.segmentColumn().get())
                    .with("segments", Json.array(shift.segments(), this::slice));
        }
        return shift.periodSegments().isEmpty()
                ? json
                : json.with("period_segments", Json.array(shift.periodSegments(), this::slice));
    }

    private Json verdict(DriftVerdict verdict) {
        AlertRules rules = shift.settings().rules();
        return Json.object()
                .with("status", verdict.alerts().isEmpty() ? "ok" : "alert")
                .with("summary", verdict.summary())
                .with("alerts", Json.array(verdict.alerts(), DriftJson::alert))
                .with("checked", Json.array(verdict.checked(), cause -> Json.of(MeasureJson.spelling(cause))))
                .with("unconfirmed", verdict.unconfirmed())
                .with("notes", Json.array(verdict.gaps(), Json::of))
                .with(
                        "limits",
                        Json.object()
                                .with("significance", rules.significance())
                                .with("max_psi", rules.maxPsi())
                                .with("max_feature_psi", rules.maxFeaturePsi())
                                .with("max_gini_drop", rules.maxGiniDrop())
                                .with("max_rough_gini_drop", rules.maxRoughGiniDrop())
                                .with("max_odds_ratio", rules.maxOddsRatio()));
    }

    private static Json alert(Alert alert) {
        return Json.object()
                .with("kind", MeasureJson.spelling(alert.cause()))
                .with("period", orNull(alert.period(), Json::of))
                .with("segment", orNull(alert.segment(), Json::of))
                .with("feature", orNull(alert.feature(), Json::of))
                .with("value", figure(alert.value()))
                .with("limit", figure(alert.limit()))
                .with("p_value", figure(alert.chance()))
                .with("message", alert.message());
    }

    private static Json.Obj side(PopulationShift.Side side) {
        return Json.object()
                .with("source", MeasureJson.spelling(side.source()))
                .with("weight_column", orNull(side.weightColumn(), Json::of));
    }

    private Json.Obj withFigures(Json.Obj object, Population population) {
        Json.Obj figures = object.with("rows", population.rows())
                .with("weight", figure(population.weight()))
                .with("mean_points", figure(population.meanPoints()))
                .with("mean_pd", figure(population.meanPd()))
                .with("baseline_rank", figure(population.baselineRank()));
        Json.Obj all = population
                .actions()
                .map(actions ->
                        MeasureJson.withActions(figures, actions, shift.line().orElseThrow()))
                .orElse(figures)
                .with("rows_with_outcome", population.rowsWithOutcome())
                .with("gini", orNull(population.ranking(), found -> interval(found.gini())))
                .with("ks", orNull(population.ranking(), found -> interval(found.ks())))
                .with("calibration", orNull(population.calibration(), MeasureJson::of));
        return population.ranking().filter(RankingPower::inSample).isPresent() ? all.with("in_sample", true) : all;
    }

    private Json slice(Slice slice) {
        Json.Obj place = slice.period()
                .map(period -> Json.object().with("period", period))
                .orElse(Json.object());
        Json.Obj named = slice.segment()
                .map(segment -> place.with("segment", segment)
                        .with("compared_with", slice.likeWithLike() ? "same_segment" : "whole_reference"))
                .orElse(place);
        List<Slice.FeatureShift> features = slice.period().isPresent()
                        && slice.segment().isPresent()
                ? slice.leastStableFirst().stream().limit(FEATURES_OF_A_CELL).toList()
                : slice.features();
        Optional<String> note = slice.figures().outcomeNote().filter(unused -> shift.outcomesAskedFor());
        return withFigures(withPsi(named.with("alerts", shift.alertsIn(slice).size()), slice.bands()), slice.figures())
                .with("outcome_note", orNull(note, Json::of))
                .with(
                        "shift_points",
                        orNull(slice.scoreShift(), gap -> Json.of(gap.total().points())))
                .with("drivers", Json.array(slice.drivers(), DriftJson::driver))
                .with(
                        "features",
                        Json.array(
                                features,
                                each -> withPsi(Json.object().with("feature", each.name()), each.stability())));
    }

    private static Json driver(ScoreGap.Part part) {
        return Json.object()
                .with("feature", part.feature())
                .with("points", part.amount().points());
    }

    private Json feature(int index) {
        Slice.FeatureShift feature = shift.whole().features().get(index);
        PopulationShift.Ranks ranks = shift.baselineRanks().get(index);
        Json.Obj named = Json.object()
                .with("feature", feature.name())
                .with("label", feature.label())
                .with("baseline_rank", both(orNull(ranks.reference(), Json::of), orNull(ranks.current(), Json::of)));
        return withBins(named, feature.stability());
    }

    private static Json.Obj withPsi(Json.Obj object, Stability stability) {
        return object.with("psi", stability.psi()).with("chance_psi", stability.chancePsi());
    }

    private static Json.Obj withBins(Json.Obj object, Stability stability) {
        return withPsi(object, stability).with("bins", Json.array(stability.bins(), DriftJson::bin));
    }

    private static Json bin(Stability.Bin bin) {
        return Json.object()
                .with("bin", bin.label())
                .with("reference", bin.referenceRows())
                .with("current", bin.currentRows())
                .with("reference_share", bin.referenceShare())
                .with("current_share", bin.currentShare())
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
        return both(orNull(rates.reference(), MeasureJson::of), MeasureJson.of(rates.current()));
    }

    private static Json both(Json reference, Json current) {
        return Json.object().with("reference", reference).with("current", current);
    }

    private static Json interval(Interval figure) {
        return Json.object()
                .with("value", figure(figure.value()))
                .with("lower", figure(figure.lower()))
                .with("upper", figure(figure.upper()));
    }
}
