package dev.compileml4j.model.provenance;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.ranking.RankingEstimate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;

/** Writes provenance as an artifact's metadata. {@link RecordedProvenance} reads it back. */
public final class ProvenanceWriter {
    private static final double MILLION = 1e6;

    private ProvenanceWriter() {}

    public static Json.Obj metadata(Provenance made) {
        Map<String, Json> json = new LinkedHashMap<>();
        json.put("compiler", Json.of("compileml4j"));
        json.put("mode", Json.of(made.origin().spelling()));
        made.sourceFormat().ifPresent(format -> json.put("source_format", Json.of(format)));
        json.put("n_trees", Json.of(made.trees()));
        json.put("reason_coverage", Json.of(made.reasonCoverage()));
        json.put("latent_map", latentMap(made.latentMap()));
        Json.Obj quantization =
                Json.object().with("error_bound", made.latentMap().errorBound(made.roundedTrees()));
        json.put(
                "quantization",
                made.origin().keepsSource() ? quantization.with("source_trees", made.roundedTrees()) : quantization);
        Provenance.Data data = made.data();
        Json.Obj table = Json.object().with("sha256", data.sha256()).with("rows", data.rows());
        json.put("data", data.copies() > 0 ? table.with("copies", data.copies()) : table);
        data.outcome().ifPresent(outcome -> json.put("outcome", outcome(outcome)));
        made.inSample().ifPresent(figures -> json.put("in_sample", discrimination(figures)));
        made.outOfSample().ifPresent(figures -> json.put("out_of_sample", discrimination(figures)));
        made.outOfTime()
                .ifPresent(latest -> json.put(
                        "out_of_time",
                        discrimination(latest.ranking())
                                .with("from", latest.from())
                                .with("rows", latest.rows())));
        made.yardsticks().ifPresent(figures -> json.put("comparison", yardsticks(figures)));
        json.put("bands", bands(made.bands()));
        Map<String, Json> shares = new LinkedHashMap<>();
        for (Provenance.BaselineShare share : made.baselineShares()) {
            Json.Obj below = Json.object().with("below", figure(share.below()));
            shares.put(share.feature(), below.with("at", figure(share.at())));
        }
        json.put("baseline_shares", new Json.Obj(shares));
        if (!made.unusedColumns().isEmpty()) {
            json.put("unused_columns", Json.array(made.unusedColumns(), ProvenanceWriter::unused));
        }
        json.put("options", options(made.options(), made.origin()));
        return new Json.Obj(json);
    }

    /** The metadata with each band's bad rate. One that is withheld has NaN for its bad weight. */
    public static Json.Obj withBandRates(Json.Obj metadata, List<OutcomeCounts> shown) {
        Json.Obj bands = JsonField.root(metadata).get("bands").object();
        return metadata.with("bands", bands.with("empirical_bad_rate", badRates(shown)));
    }

    /** The metadata with this policy as the last one, and at the end of the revisions. All else stays as it is. */
    public static Json.Obj with(Json.Obj metadata, Provenance.PolicyAdded made) {
        Revision revision = new Revision(
                Revision.Kind.POLICY,
                made.toHash(),
                Optional.of(made.rows()),
                Optional.empty(),
                made.weightColumn(),
                Optional.of(made.line()),
                true);
        return RevisionJson.append(metadata, revision)
                .with(
                        "policy",
                        Json.object()
                                .with("added_to", made.toHash())
                                .with("rows", made.rows())
                                .with("reference_rows", made.referenceRows())
                                .with(
                                        "weight_column",
                                        made.weightColumn().map(Json::of).orElse(Json.NULL)));
    }

    /** The same for a recalibration. */
    public static Json.Obj with(Json.Obj metadata, Provenance.Recalibrated made) {
        Revision revision = new Revision(
                Revision.Kind.RECALIBRATION,
                made.fromHash(),
                Optional.of((long) made.rows()),
                Optional.of(made.outcome().name()),
                made.outcome().weightColumn(),
                Optional.empty(),
                true);
        return RevisionJson.append(metadata, revision)
                .with(
                        "recalibration",
                        Json.object()
                                .with("recalibrated_from", made.fromHash())
                                .with("rows", made.rows())
                                .with("outcome", outcome(made.outcome()))
                                .with("band_counts", counts(made.bands()))
                                .with("band_bad_rate", badRates(made.bands())));
    }

    private static Json latentMap(LatentMap map) {
        Json.Obj json = Json.object()
                .with("link", map.logOdds() ? "logit" : "identity")
                .with("intercept", map.intercept())
                .with("slope", map.slope());
        return map.logOdds() ? json.with("points_to_double_odds", map.pointsToDoubleOdds()) : json;
    }

    private static Json outcome(Provenance.OutcomeColumn outcome) {
        Json.Obj json = Json.object().with("column", outcome.name()).with("bad_value", outcome.badValue());
        return outcome.weightColumn()
                .map(column -> json.with("weight_column", column))
                .orElse(json);
    }

    private static Json.Obj discrimination(RankingEstimate figures) {
        return gini(Json.object(), "gini", figures.gini()).with("ks", figure(figures.ks()));
    }

    private static Json.Obj gini(Json.Obj json, String name, Interval gini) {
        return json.with(name, figure(gini.value()))
                .with(name + "_interval", Json.array(List.of(gini.lower(), gini.upper()), ProvenanceWriter::figure));
    }

    private static Json yardsticks(YardstickGinis figures) {
        Json.Obj json =
                gini(Json.object(), "teacher_gini", figures.teacher()).with("retention", figure(figures.retention()));
        return figures.logistic()
                .map(logistic -> gini(json, "logistic_gini", logistic))
                .orElseGet(() -> json.with("logistic_gini", Json.NULL))
                .with("lift", figure(figures.lift()));
    }

    private static Json bands(Provenance.BandFit bands) {
        Json.Obj json = Json.object()
                .with("method", bands.method())
                .with("requested", bands.requested())
                .with("counts", counts(bands.outcomes()));
        return json.with("gini_lost", figure(bands.giniLost()));
    }

    private static Json counts(List<OutcomeCounts> bands) {
        return Json.array(bands, band -> Json.of(band.rows()));
    }

    private static Json badRates(List<OutcomeCounts> bands) {
        return Json.array(bands, band -> figure(band.badRate()));
    }

    private static Json unused(UnusedColumn column) {
        Json.Obj json =
                Json.object().with("column", column.name()).with("type", column.isNumber() ? "number" : "category");
        return column.unit().isEmpty() ? json : json.with("unit", column.unit());
    }

    private static Json options(Provenance.Options options, ModelOrigin origin) {
        Map<String, Json> json = new LinkedHashMap<>();
        options.weightColumn().ifPresent(column -> json.put("weight_column", Json.of(column)));
        options.teacherColumn().ifPresent(column -> json.put("teacher_column", Json.of(column)));
        options.entityColumn().ifPresent(column -> json.put("entity_column", Json.of(column)));
        options.dateColumn().ifPresent(column -> json.put("date_column", Json.of(column)));
        options.countColumn().ifPresent(column -> json.put("count_column", Json.of(column)));
        json.put("ignore", sorted(options.ignore()));
        json.put("categorical", sorted(options.categorical()));
        json.put("special_values", Json.array(options.specialValues(), Json::of));
        json.put("monotone", byName(options.monotone(), sign -> Json.of(sign.longValue())));
        json.put("baseline", byName(options.baseline(), Json::of));
        json.put("min_band_share", Json.of(options.minBandShare()));
        json.put("band_pds", Json.array(options.bandPds(), Json::of));
        if (!options.include().isEmpty()) {
            json.put("include", sorted(options.include()));
        }
        options.thresholdDecimals().ifPresent(decimals -> json.put("threshold_decimals", Json.of(decimals)));
        if (!origin.keepsSource()) {
            json.put("trees", Json.of(options.maxTrees()));
            json.put("depth", Json.of(options.depth()));
            json.put("seed", Json.of(options.seed()));
        }
        return new Json.Obj(json);
    }

    private static Json sorted(List<String> names) {
        return Json.array(new TreeSet<>(names), Json::of);
    }

    private static <T> Json byName(Map<String, T> values, Function<T, Json> toJson) {
        Map<String, Json> json = new LinkedHashMap<>();
        values.forEach((name, value) -> json.put(name, toJson.apply(value)));
        return new Json.Obj(json);
    }

    /** To six decimals, or null where there is none. */
    private static Json figure(double value) {
        return Double.isFinite(value) ? Json.of((double) Rounding.rha(value * MILLION) / MILLION) : Json.NULL;
    }
}
