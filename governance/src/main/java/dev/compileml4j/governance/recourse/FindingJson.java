package dev.compileml4j.governance.recourse;

import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** A finding as JSON. Every finding has the same fields, with null for what is not known. */
public final class FindingJson {
    private FindingJson() {}

    /** Adds its fields to those of {@code start}. */
    public static Json.Obj addTo(Json.Obj start, Finding finding, RecourseFinder finder) {
        return start.with(
                        "reachable", finding.status().reachable().map(Json::of).orElse(Json.NULL))
                .with("status", finding.status().name().toLowerCase(Locale.ROOT))
                .with("changes", byColumn(finding, Finding.ChangedValue::to))
                .with("from", byColumn(finding, Finding.ChangedValue::from))
                .with("distance", finding.after().isPresent() ? Json.of(finding.distance()) : Json.NULL)
                .with("before", score(finding.before()))
                .with("after", finding.after().map(FindingJson::score).orElse(Json.NULL))
                .with("cutoff", finder.target().cutoff())
                .with("artifact_hash", finder.decider().artifact().hash());
    }

    private static Json byColumn(Finding finding, Function<Finding.ChangedValue, Json> value) {
        Map<String, Json> values = new LinkedHashMap<>();
        finding.changes().forEach(change -> values.put(change.input().column(), value.apply(change)));
        return new Json.Obj(values);
    }

    private static Json score(Score score) {
        Map<String, Json> json = new LinkedHashMap<>();
        json.put("latent_int", Json.of(score.latentInt()));
        score.points().ifPresent(points -> json.put(Points.FIELD, Json.of(points)));
        json.put("band", Json.of(score.band()));
        json.put("pd_ppm", Json.of(score.pdPpm()));
        score.action().ifPresent(action -> json.put(PolicyRules.ACTION_FIELD, Json.of(action.spelling())));
        return new Json.Obj(json);
    }
}
