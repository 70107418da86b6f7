package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.BrokenColumn;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.stats.Calibration;
import dev.compileml4j.governance.stats.MeasureJson;
import dev.compileml4j.governance.stats.Ranking;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A {@link Validation}, with what the report draws from the same pass.
 *
 * @param calibration observed and predicted bad rates by band, the evidence of checks 5 and 11; empty without outcomes
 * @param ranking empty without both good and bad rows
 */
public record ValidationResult(
        Optional<String> artifactHash,
        long rows,
        List<Check> checks,
        Optional<Calibration> calibration,
        Optional<Ranking> ranking,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements Validation {
    public ValidationResult {
        checks = List.copyOf(checks);
        brokenFeed = List.copyOf(brokenFeed);
        problems = List.copyOf(problems);
        warnings = List.copyOf(warnings);
    }

    @Override
    public boolean passed() {
        return count(Check.Status.FAILED) == 0;
    }

    @Override
    public long count(Check.Status status) {
        return checks.stream().filter(check -> check.status() == status).count();
    }

    @Override
    public Check check(Check.Kind kind) {
        return checks.get(kind.number() - 1);
    }

    @Override
    public String toJson() {
        Json.Obj counts = Json.object();
        for (Check.Status status : Check.Status.values()) {
            counts = counts.with(spelling(status), count(status));
        }
        return JsonWriter.indented(Json.object()
                .with("artifact_hash", artifactHash.map(Json::of).orElse(Json.NULL))
                .with("passed", passed())
                .with("broken_feed", Json.array(brokenFeed, MeasureJson::of))
                .with("counts", counts)
                .with("rows", rows)
                .with("checks", Json.array(checks, ValidationResult::toJson))
                .with("calibration", MeasureJson.orNull(calibration, MeasureJson::of))
                .with("warnings", Json.array(warnings, Json::of)));
    }

    private static Json toJson(Check check) {
        Map<String, Json> figures = new LinkedHashMap<>();
        check.figures().forEach((name, value) -> figures.put(name, number(value)));
        return Json.object()
                .with("number", check.kind().number())
                .with("name", spelling(check.kind()))
                .with("status", spelling(check.status()))
                .with("summary", check.summary())
                .with("figures", new Json.Obj(figures))
                .with("findings", Json.array(check.findings(), Json::of));
    }

    private static Json number(double value) {
        return value == (double) (long) value ? Json.of((long) value) : Json.of(value);
    }

    private static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
