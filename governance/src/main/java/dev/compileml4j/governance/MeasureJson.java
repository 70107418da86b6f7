package dev.compileml4j.governance;

import dev.compileml4j.governance.measure.ActionRates;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The one JSON form of each measurement, whichever command prints it. */
final class MeasureJson {
    private MeasureJson() {}

    static Json.Obj of(Interval interval) {
        return Json.object()
                .with("value", interval.value())
                .with("lower", interval.lower())
                .with("upper", interval.upper());
    }

    static Json.Obj of(Proportion proportion) {
        return Json.object()
                .with("count", proportion.count())
                .with("total", proportion.total())
                .with("rate", orNull(proportion.rate(), MeasureJson::of));
    }

    /** Adds where approval ends, and for a policy that it is the source. */
    static Json.Obj withLine(Json.Obj object, ApprovalLine line) {
        Json.Obj stated =
                object.with("cutoff", line.cutoff()).with("approved_when", "latent_int < " + line.referFrom());
        return line.fromPolicy() ? stated.with("refer_from", line.referFrom()).with("cutoff_source", "policy") : stated;
    }

    /** Only a policy can refer, so at a stated cutoff the approvals say it all. */
    static Json.Obj withActions(Json.Obj object, ActionRates actions, ApprovalLine line) {
        Json.Obj approved = object.with("approved", of(actions.approved()));
        return line.fromPolicy()
                ? approved.with("referred", of(actions.referred())).with("declined", of(actions.declined()))
                : approved;
    }

    static Json.Obj of(CalibrationSummary calibration) {
        return Json.object()
                .with("rows", calibration.rows())
                .with("bads", calibration.bads())
                .with("predicted", calibration.predicted())
                .with("observed", of(calibration.observed()))
                .with("brier", calibration.brier())
                .with("bands", Json.array(calibration.bands(), MeasureJson::band));
    }

    private static Json band(Band band) {
        return Json.object()
                .with("band", band.label())
                .with("rows", band.rows())
                .with("bads", band.bads())
                .with("predicted", band.predicted())
                .with("observed", of(band.observed()))
                .with("within_interval", band.withinInterval());
    }

    static Json.Obj of(ScoreGap gap) {
        return withAmount(Json.object(), gap.total())
                .with("denominator", new Json.BigInt(gap.denominator()))
                .with("residual", withAmount(Json.object(), gap.residual()))
                .with("features", Json.array(gap.features(), MeasureJson::part));
    }

    private static Json part(ScoreGap.Part part) {
        return withAmount(Json.object().with("feature", part.feature()).with("label", part.label()), part.amount());
    }

    private static Json.Obj withAmount(Json.Obj object, ScoreGap.Amount amount) {
        return object.with("points", amount.points()).with("micro_numerator", new Json.BigInt(amount.microNumerator()));
    }

    static Json.Obj of(BrokenColumn broken) {
        Optional<Double> inTraining = broken.trainingShare().stream().boxed().findFirst();
        return Json.object()
                .with("table", broken.table())
                .with("column", broken.column())
                .with("symptom", spelling(broken.symptom()))
                .with("count", broken.count())
                .with("total", broken.total())
                .with("share", broken.share())
                .with("training_share", orNull(inTraining, Json::of))
                .with("examples", Json.array(broken.examples(), Json::of));
    }

    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static Json figure(double value) {
        return Double.isFinite(value) ? Json.of(value) : Json.NULL;
    }

    /** A figure that is not defined is null, never 0. */
    static <T> Json orNull(Optional<T> value, Function<T, Json> toJson) {
        return value.map(toJson).orElse(Json.NULL);
    }
}
