package dev.compileml4j.compiler;

import dev.compileml4j.compiler.learn.Yardsticks;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.model.provenance.UnusedColumn;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.ranking.Discrimination;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The artifact's metadata. It is hashed, so it holds no time, host, path or thread count. */
final class Provenance {
    private static final double MILLION = 1e6;

    private final Map<String, Json> members = new LinkedHashMap<>();

    private Provenance() {}

    static Artifact seal(Job job, Findings findings) {
        ArtifactContent content = findings.content();
        return new ArtifactContent(
                        content.scale(),
                        content.model(),
                        content.calibration(),
                        content.bands(),
                        content.features(),
                        content.reasons(),
                        content.topK(),
                        metadata(job, findings))
                .seal();
    }

    private static Json.Obj metadata(Job job, Findings findings) {
        FittedModel fitted = findings.fitted();
        TrainingTable table = job.table();
        int trees = fitted.model().trees().size();
        return new Provenance()
                .put("compiler", Json.of("compileml4j"))
                .put("mode", Json.of(fitted.origin().spelling()))
                .put("source_format", job.source().map(source -> Json.of(source.format())))
                .put("n_trees", Json.of(trees))
                .put("reason_coverage", Json.of(findings.content().reasonCoverage()))
                .put("latent_map", fitted.map().toJson())
                .put("quantization", Json.object().with("error_bound", LatentMap.errorBound(trees)))
                .put("data", Json.object().with("sha256", table.digest()).with("rows", table.rows()))
                .put("outcome", table.outcome().map(outcome -> outcome(outcome, job)))
                .put("in_sample", findings.inSample().map(Provenance::discrimination))
                .put("out_of_sample", findings.outOfSample().map(Provenance::discrimination))
                .put("comparison", fitted.comparison().map(Provenance::comparison))
                .put("bands", bands(findings))
                .put("baseline_shares", baselineShares(findings.features()))
                .put(
                        UnusedColumn.FIELD,
                        Optional.of(fitted.unused())
                                .filter(columns -> !columns.isEmpty())
                                .map(columns -> Json.array(columns, UnusedColumn::toJson)))
                .put("options", options(job, fitted))
                .toJson();
    }

    private static Json outcome(TrainingTable.Outcome outcome, Job job) {
        return new Provenance()
                .put("column", Json.of(outcome.column()))
                .put("bad_value", Json.of(outcome.badValue()))
                .put("weight_column", job.options().weightColumn.map(Json::of))
                .toJson();
    }

    private static Json discrimination(Discrimination figures) {
        return Json.object().with("gini", figure(figures.gini())).with("ks", figure(figures.ks()));
    }

    private static Json comparison(Yardsticks comparison) {
        return Json.object()
                .with("teacher_gini", figure(comparison.teacherGini()))
                .with("retention", figure(comparison.retention()))
                .with("logistic_gini", figure(comparison.logisticGini()))
                .with("lift", figure(comparison.lift()));
    }

    private static Json bands(Findings findings) {
        List<BandRow> bands = findings.bands();
        return new Provenance()
                .put("method", Json.of(findings.plan().methodName()))
                .put("requested", Json.of(findings.plan().requested()))
                .put("counts", Json.array(bands, band -> Json.of(band.rows())))
                .put(
                        "empirical_bad_rate",
                        findings.inSample().map(unused -> Json.array(bands, band -> figure(band.badRate()))))
                .put("gini_lost", figure(findings.giniLostToBands()))
                .toJson();
    }

    private static Json baselineShares(List<FeatureProfile> features) {
        Provenance shares = new Provenance();
        features.forEach(feature -> shares.put(
                feature.name(),
                Json.object().with("below", figure(feature.belowBaseline())).with("at", figure(feature.atBaseline()))));
        return shares.toJson();
    }

    /** What cannot be read from the rest of the artifact. */
    private static Json options(Job job, FittedModel fitted) {
        CompileOptions options = job.options();
        Provenance json = new Provenance()
                .put("weight_column", options.weightColumn.map(Json::of))
                .put("teacher_column", options.teacherColumn.map(Json::of))
                .put("ignore", sorted(options.ignore))
                .put("categorical", sorted(options.categorical))
                .put("special_values", Json.array(options.specialValues, Json::of))
                .put("monotone", byName(job.monotone(), sign -> Json.of(sign.longValue())))
                .put("baseline", byName(job.baseline(), Json::of))
                .put("min_band_share", Json.of(options.minBandShare))
                .put("band_pds", Json.array(options.bandPds, Json::of));
        if (!options.include.isEmpty()) {
            json.put("include", sorted(options.include));
        }
        options.thresholdDecimals.ifPresent(decimals -> json.put("threshold_decimals", Json.of(decimals)));
        if (fitted.origin() != FittedModel.Origin.DIRECT) {
            json.put("trees", Json.of(options.trees))
                    .put("depth", Json.of(options.depth))
                    .put("seed", Json.of(options.seed));
        }
        return json.toJson();
    }

    private static Json sorted(List<String> names) {
        return Json.array(names.stream().sorted().distinct().toList(), Json::of);
    }

    private static <T> Json byName(Map<String, T> values, Function<T, Json> toJson) {
        Provenance json = new Provenance();
        values.forEach((name, value) -> json.put(name, toJson.apply(value)));
        return json.toJson();
    }

    /** To six decimals, or null where there is none. */
    private static Json figure(double value) {
        return Double.isFinite(value) ? Json.of((double) Rounding.rha(value * MILLION) / MILLION) : Json.NULL;
    }

    private Provenance put(String key, Json value) {
        members.put(key, value);
        return this;
    }

    private Provenance put(String key, Optional<Json> value) {
        return value.isPresent() ? put(key, value.get()) : this;
    }

    private Json.Obj toJson() {
        return new Json.Obj(members);
    }
}
