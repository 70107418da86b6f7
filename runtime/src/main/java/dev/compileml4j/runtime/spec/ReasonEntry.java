package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonWriter;
import org.jspecify.annotations.Nullable;

/** A feature's entry in the reason dictionary. Each part that is absent takes its own default. */
public record ReasonEntry(
        @Nullable String code,
        @Nullable String negative,
        @Nullable String positive,
        boolean suppress) {
    /** What a feature with no entry behaves like. */
    public static final ReasonEntry ABSENT = new ReasonEntry(null, null, null, false);

    /** From an artifact, where CompileML for Python also writes numbers as codes, and any value for true or false. */
    static ReasonEntry readStored(JsonField entry) {
        return new ReasonEntry(
                entry.get("code").optional().map(ReasonEntry::printed).orElse(null),
                entry.get("negative").optional().map(ReasonEntry::printed).orElse(null),
                entry.get("positive").optional().map(ReasonEntry::printed).orElse(null),
                entry.get("suppress").readOr(false, ReasonEntry::isSet));
    }

    private static String printed(JsonField field) {
        Json value = field.value();
        if (value instanceof Json.Bool truth) {
            return truth.value() ? "True" : "False";
        }
        boolean number = value instanceof Json.Int || value instanceof Json.BigInt || value instanceof Json.Real;
        return number ? JsonWriter.compact(value) : field.text();
    }

    /** As Python judges it: zero and the empty text are false. */
    private static boolean isSet(JsonField field) {
        if (field.value() instanceof Json.Text text) {
            return !text.value().isEmpty();
        }
        boolean number = field.value() instanceof Json.Int || field.value() instanceof Json.Real;
        return number ? field.number() != 0 : field.bool();
    }

    Json toJson() {
        Json.Obj json = Json.object();
        json = code == null ? json : json.with("code", code);
        json = negative == null ? json : json.with("negative", negative);
        json = positive == null ? json : json.with("positive", positive);
        return suppress ? json.with("suppress", true) : json;
    }
}
