package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.stats.ranking.Ranking;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A {@link Validation}, with what the report draws from the same scan.
 *
 * @param calibration observed and predicted bad rates by band, the evidence of checks 5 and 11; empty without outcomes
 * @param ranking empty without both good and bad rows
 */
record ValidationResult(
        Optional<String> artifactHash,
        long rows,
        Optional<String> weightColumn,
        boolean strict,
        Map<Check.Kind, CheckResult> results,
        Optional<CalibrationSummary> calibration,
        Optional<Ranking> ranking,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements Validation {
    /** The checks that did not run are skipped, for the reason given. */
    static ValidationResult withoutTable(
            Optional<String> hash, Map<Check.Kind, CheckResult> done, String whySkipped, boolean strict) {
        Map<Check.Kind, CheckResult> all = new EnumMap<>(done);
        for (Check.Kind kind : Check.Kind.values()) {
            all.putIfAbsent(kind, CheckResult.skipped(whySkipped));
        }
        return new ValidationResult(
                hash,
                0,
                Optional.empty(),
                strict,
                all,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                List.of(),
                List.of());
    }

    @Override
    public List<Check> checks() {
        return Stream.of(Check.Kind.values()).map(this::check).toList();
    }

    @Override
    public boolean passed() {
        return verdict() == GateVerdict.PASSED || verdict() == GateVerdict.ADVISORY;
    }

    @Override
    public GateVerdict verdict() {
        boolean advisory = count(Check.Status.ADVISORY) > 0 || !brokenFeed.isEmpty();
        if (count(Check.Status.FAILED) > 0 || (strict && advisory)) {
            return GateVerdict.FAILED;
        }
        if (ranking.isEmpty()) {
            return GateVerdict.INCOMPLETE;
        }
        return advisory ? GateVerdict.ADVISORY : GateVerdict.PASSED;
    }

    @Override
    public String summary() {
        return ValidationText.summary(this);
    }

    @Override
    public String toText() {
        return ValidationText.of(this);
    }

    @Override
    public long count(Check.Status status) {
        return checks().stream().filter(check -> check.status() == status).count();
    }

    @Override
    public Check check(Check.Kind kind) {
        CheckResult result = Objects.requireNonNull(results.get(kind));
        Check.Status status = Check.Status.valueOf(result.status().name());
        return new NumberedCheck(kind, status, result.summary(), result.figures(), result.findings());
    }

    @Override
    public String toJson() {
        Json.Obj counts = Json.object();
        for (Check.Status status : Check.Status.values()) {
            counts = counts.with(MeasureJson.spelling(status), count(status));
        }
        return JsonWriter.indented(Json.object()
                .with("artifact_hash", MeasureJson.orNull(artifactHash, Json::of))
                .with("verdict", MeasureJson.spelling(verdict()))
                .with("summary", summary())
                .with("passed", passed())
                .with("strict", strict)
                .with("broken_feed", Json.array(brokenFeed, MeasureJson::of))
                .with("counts", counts)
                .with("rows", rows)
                .with("weight_column", MeasureJson.orNull(weightColumn, Json::of))
                .with("checks", Json.array(checks(), ValidationResult::toJson))
                .with("calibration", MeasureJson.orNull(calibration, MeasureJson::of))
                .with("warnings", Json.array(warnings, Json::of)));
    }

    private static Json toJson(Check check) {
        Map<String, Json> figures = new LinkedHashMap<>();
        check.figures().forEach((name, value) -> figures.put(name, number(value)));
        return Json.object()
                .with("number", check.kind().number())
                .with("name", MeasureJson.spelling(check.kind()))
                .with("status", MeasureJson.spelling(check.status()))
                .with("summary", check.summary())
                .with("figures", new Json.Obj(figures))
                .with("findings", Json.array(check.findings(), Json::of));
    }

    private static Json number(double value) {
        return value == (double) (long) value ? Json.of((long) value) : Json.of(value);
    }

    record NumberedCheck(
            Check.Kind kind, Check.Status status, String summary, Map<String, Double> figures, List<String> findings)
            implements Check {}
}
