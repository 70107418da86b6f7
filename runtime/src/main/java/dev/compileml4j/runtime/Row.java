package dev.compileml4j.runtime;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.OneLineJson;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One record, by the names in {@link Artifact#inputNames}. Immutable.
 *
 * <pre>{@code
 * Row row = Row.builder().number("income", 52_000).category("housing", "rent").missing("age").build();
 * Row same = Row.fromJson("{\"income\": 52000, \"housing\": \"rent\", \"age\": null}");
 * }</pre>
 *
 * <p>Every input must be given, if only as missing, so that a misspelt name is an error and not a gap. Other names are
 * ignored, and so a row never holds numeric features: those go in a {@code double[]}.
 */
@SuppressWarnings("exports") // Callers need not have the nullness annotations.
public final class Row {
    sealed interface Value {}

    /** NaN when missing. */
    record Real(double value) implements Value {}

    /** A number whose digits a double might not keep, which matters if it is a label. */
    record Exact(BigDecimal value) implements Value {}

    record Text(String text) implements Value {}

    record Truth(boolean value) implements Value {}

    /** It is a fault only under the name of an input. */
    record Unsupported(String type, Json logged) implements Value {}

    /** In the order given, and never changed. */
    private final Map<String, Value> values;

    /** The text that the row was read from, if any. */
    private final @Nullable String source;

    private Row(Map<String, Value> values, @Nullable String source) {
        this.values = values;
        this.source = source;
    }

    /** Starts an empty row. */
    public static Builder builder() {
        return new Builder();
    }

    /** A row of numbers, booleans, and text, characters or enums as labels. Null is missing. */
    public static Row of(Map<String, ? extends @Nullable Object> values) {
        Builder row = builder();
        values.forEach((name, value) -> row.values.put(name, valueOf(value)));
        return row.build();
    }

    /**
     * A row from one JSON object of numbers, booleans and strings. Null is missing.
     *
     * @throws RowException if the text is not a JSON object
     */
    public static Row fromJson(String json) {
        Map<String, Value> values = new LinkedHashMap<>();
        try {
            Json.Obj record = JsonField.root(JsonReader.read(json)).object();
            record.members().forEach((name, value) -> values.put(name, valueOfJson(value)));
        } catch (JsonException e) {
            throw new RowException("the record must be one JSON object: " + e.getMessage());
        }
        return new Row(values, json);
    }

    private static Value valueOfJson(Json json) {
        if (json instanceof Json.Real real) {
            return new Real(real.value());
        } else if (json instanceof Json.Int integer) {
            return valueOf(integer.value());
        } else if (json instanceof Json.BigInt integer) {
            return valueOf(integer.value());
        } else if (json instanceof Json.Text text) {
            return new Text(text.value());
        } else if (json instanceof Json.Bool truth) {
            return valueOf(truth.value());
        } else if (json instanceof Json.Null) {
            return valueOf(null);
        }
        return new Unsupported(json instanceof Json.Array ? "array" : "object", json);
    }

    private static Value valueOf(@Nullable Object value) {
        if (value == null) {
            return new Real(Double.NaN);
        } else if (value instanceof Float single) {
            return new Real(ShortestDouble.decimalOf(single));
        } else if (value instanceof BigDecimal decimal) {
            return new Exact(decimal);
        } else if (value instanceof BigInteger integer) {
            return new Exact(new BigDecimal(integer));
        } else if (value instanceof Long || value instanceof Integer) {
            return new Exact(BigDecimal.valueOf(((Number) value).longValue()));
        } else if (value instanceof Number number) {
            return new Real(number.doubleValue());
        } else if (value instanceof Enum<?> constant) {
            return new Text(constant.name());
        } else if (value instanceof Boolean truth) {
            return new Truth(truth);
        } else if (value instanceof CharSequence || value instanceof Character) {
            return new Text(value.toString());
        }
        return new Unsupported(value.getClass().getSimpleName(), Json.of(value.toString()));
    }

    /**
     * The record on one line, from which {@link #fromJson} makes a row that gets the same decision. A row that was read
     * from JSON keeps its digits. A {@link BigDecimal} with a fraction is written as a string, so that it keeps its own.
     *
     * @throws RowException if the row holds text or a number that JSON cannot give back
     */
    public String toJson() {
        if (source != null) {
            return OneLineJson.of(source);
        }
        Map<String, Json> members = new LinkedHashMap<>();
        values.forEach((name, value) -> members.put(name, jsonOf(value)));
        return fromJson(JsonWriter.compact(new Json.Obj(members))).toJson();
    }

    private static Json jsonOf(Value value) {
        if (value instanceof Real real) {
            return Json.of(real.value());
        } else if (value instanceof Exact exact && exact.value().scale() == 0) {
            return new Json.BigInt(exact.value().unscaledValue());
        } else if (value instanceof Truth truth) {
            return Json.of(truth.value());
        }
        return value instanceof Unsupported other ? other.logged() : Json.of(RowEncoder.text(value));
    }

    /** A value as a table's cell would hold it. Empty if it is absent, null, NaN or no text at all, or of a type that no input takes. */
    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name))
                .filter(value -> !(value instanceof Unsupported))
                .map(RowEncoder::text)
                .filter(text -> !text.isEmpty());
    }

    /** Starts from this row's values, to make a row that differs in some. */
    public Builder toBuilder() {
        Builder row = builder();
        row.values.putAll(values);
        return row;
    }

    @Nullable
    Value get(String name) {
        return values.get(name);
    }

    /** Collects a row's values. A later value for a name replaces an earlier one. */
    public static final class Builder {
        private final Map<String, Value> values = new LinkedHashMap<>();

        private Builder() {}

        /**
         * A number, or a category that is written as one. Null and NaN are missing. A {@link Float} means its shortest
         * decimal, so {@code 22.2f} is 22.2.
         */
        public Builder number(String name, @Nullable Number value) {
            values.put(name, valueOf(value));
            return this;
        }

        /** A category's label. Padding and letter case do not matter. Null, blank and markers such as NA are missing. */
        public Builder category(String name, @Nullable String label) {
            values.put(name, valueOf(label));
            return this;
        }

        /** True or false. Null is missing. */
        public Builder bool(String name, @Nullable Boolean value) {
            values.put(name, valueOf(value));
            return this;
        }

        /** An input that has no value in this record. */
        public Builder missing(String name) {
            return number(name, null);
        }

        /** The row so far. The builder can go on to make others. */
        public Row build() {
            return new Row(new LinkedHashMap<>(values), null);
        }
    }
}
