package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Fault;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.RowException;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.log.LogFields;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.UnusualFields;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides a chained line's input again, and holds the whole decision to the result. No fault quotes the input. */
public final class LineReplay {
    private static final String AUTHORITY = "deciding again";
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z");

    /** How much of a decision a line holds. */
    public enum LoggedDetail {
        SCORE,
        REASONS,
        CONTRIBUTIONS
    }

    private LineReplay() {}

    /** Gives what was compared, or nothing if the line could not be decided again. */
    public static Optional<LoggedDetail> check(ChainedEntry line, Deciders deciders, LineFaults faults) {
        checkHeading(line, faults);
        Json topK = line.get(LogFields.TOP_K);
        Decider decider;
        if (topK.equals(Json.NULL)) {
            decider = deciders.own();
        } else if (topK instanceof Json.Int reasons && reasons.value() >= 0 && reasons.value() <= Integer.MAX_VALUE) {
            decider = deciders.withTopK((int) reasons.value());
        } else {
            faults.add(LogFields.TOP_K, "is not a number of reasons");
            return Optional.empty();
        }
        // In JSON text, a name in quotes before a colon can only be a key.
        String logged = line.decisionJson();
        LoggedDetail detail = LoggedDetail.SCORE;
        if (hasKey(logged, "contributions")) {
            detail = LoggedDetail.CONTRIBUTIONS;
        } else if (hasKey(logged, "baseline_micro") || hasKey(logged, "reasons_negative")) {
            detail = LoggedDetail.REASONS;
        }
        Optional<Json.Obj> expected = decide(line, decider, detail, faults);
        if (expected.isEmpty()) {
            return Optional.empty();
        }
        if (!JsonWriter.compact(expected.get()).equals(logged)) {
            compare(expected.get(), logged, faults);
        }
        return Optional.of(detail);
    }

    private static boolean hasKey(String json, String key) {
        return json.contains("\"" + key + "\":");
    }

    private static void checkHeading(ChainedEntry line, LineFaults faults) {
        faults.compare(
                LogFields.VERSION, Json.of(LogFields.CURRENT_VERSION), line.get(LogFields.VERSION), "the format");
        if (!line.members().orElseThrow().members().containsKey(LogFields.ID)) {
            faults.add(LogFields.ID, "is missing");
        }
        if (!(line.get(LogFields.TIME) instanceof Json.Text time
                && TIME.matcher(time.value()).matches())) {
            faults.add(LogFields.TIME, "is missing, or is not a time such as 2024-01-31T09:30:00.000Z");
        }
    }

    private static Optional<Json.Obj> decide(
            ChainedEntry line, Decider decider, LoggedDetail detail, LineFaults faults) {
        Json record = line.get(LogFields.RECORD);
        Json features = line.get(LogFields.FEATURES);
        String field = record.equals(Json.NULL) ? LogFields.FEATURES : LogFields.RECORD;
        try {
            if (record instanceof Json.Obj && features.equals(Json.NULL)) {
                Row row = Row.fromJson(JsonWriter.compact(record));
                return Optional.of(
                        detail == LoggedDetail.SCORE
                                ? payload(decider.artifact(), decider.score(row))
                                : payload(decider.artifact(), decider.decide(row), detail));
            }
            if (record.equals(Json.NULL) && features instanceof Json.Array values) {
                return Optional.of(decideFeatures(values, line.decisionJson(), decider, detail));
            }
            faults.add(LogFields.RECORD, "the line needs either a record, as an object, or features, as a list");
        } catch (RowException refused) {
            for (Fault fault : refused.faults()) {
                String code = fault.code().name().toLowerCase(Locale.ROOT).replace('_', ' ');
                faults.add(fault.field().isEmpty() ? field : field + "." + fault.field(), "cannot be decided: " + code);
            }
            if (faults.isEmpty()) {
                faults.add(field, "cannot be decided");
            }
        }
        return Optional.empty();
    }

    /** A table of features says which were unusual, and a decision on an array does not. A line may be of either. */
    private static Json.Obj decideFeatures(Json.Array values, String logged, Decider decider, LoggedDetail detail) {
        double[] features = features(values);
        Score plain = decider.score(features);
        if (Stream.of(UnusualFields.MISSING, UnusualFields.UNSEEN, UnusualFields.OUT_OF_RANGE)
                .noneMatch(list -> hasKey(logged, list))) {
            return detail == LoggedDetail.SCORE
                    ? payload(decider.artifact(), plain)
                    : payload(decider.artifact(), decider.decide(features), detail);
        }
        Features contract = Artifacts.content(decider.artifact()).features();
        Reading[] readings = contract.encoders().stream()
                .map(encoder -> encoder.check(features))
                .toArray(Reading[]::new);
        Unusual unusual = Reading.unusual(contract.inputs(), readings, 0, Unusual.NONE, Unusual::new);
        double[][] columns = new double[features.length][];
        for (int feature = 0; feature < features.length; feature++) {
            columns[feature] = new double[] {features[feature]};
        }
        Batch batch = decider.newBatch(1);
        batch.decide(columns, 0, 1);
        return detail == LoggedDetail.SCORE
                ? payload(decider.artifact(), batch.toScore(0, unusual))
                : payload(decider.artifact(), batch.toDecision(0, unusual), detail);
    }

    /**
     * A line's features, with NaN for null.
     *
     * @throws RowException if one is no number
     */
    public static double[] features(Json.Array values) {
        return values.items().stream().mapToDouble(LineReplay::feature).toArray();
    }

    private static double feature(Json value) {
        if (value instanceof Json.Real real) {
            return real.value();
        } else if (value instanceof Json.Int whole) {
            return (double) whole.value();
        } else if (value instanceof Json.BigInt whole) {
            return whole.value().doubleValue();
        } else if (value instanceof Json.Null) {
            return Double.NaN;
        }
        throw new RowException("a feature is not a number");
    }

    private static Json.Obj payload(Artifact artifact, Score score) {
        return Artifacts.internals(artifact).payload(score);
    }

    private static Json.Obj payload(Artifact artifact, Decision decision, LoggedDetail detail) {
        return Artifacts.internals(artifact).payload(decision, detail == LoggedDetail.CONTRIBUTIONS);
    }

    private static void compare(Json.Obj expected, String loggedJson, LineFaults faults) {
        try {
            if (JsonReader.read(loggedJson) instanceof Json.Obj logged) {
                faults.compare(LogFields.DECISION, expected, logged, AUTHORITY);
                faults.findSurplus(LogFields.DECISION, expected, logged, AUTHORITY);
            } else {
                faults.add(LogFields.DECISION, "is missing, or is not an object");
            }
        } catch (JsonException e) {
            faults.add(LogFields.DECISION, "is not one JSON object, with nothing but the link after it");
        }
    }
}
