package dev.compileml4j.runtime.json;

import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A place in a document, read as the type that is expected there. A mismatch is a {@link JsonException} with its path. */
public final class JsonField {
    private static final int SHOWN_CHARS = 60;

    private final @Nullable JsonField parent;
    private final @Nullable String key;
    private final int index;
    private final @Nullable Json value;
    private final Mismatch mismatch;

    /** Makes the exception for a field that is not as expected. {@code found} is null if the field is absent. */
    public interface Mismatch {
        RuntimeException of(JsonField field, @Nullable Json found, String expected);
    }

    private JsonField(
            @Nullable JsonField parent, @Nullable String key, int index, @Nullable Json value, Mismatch mismatch) {
        this.parent = parent;
        this.key = key;
        this.index = index;
        this.value = value;
        this.mismatch = mismatch;
    }

    public static JsonField root(Json document) {
        return root(document, "", JsonField::mismatch);
    }

    /** For a reader with refusals of its own. Every path starts with the name. */
    public static JsonField root(Json document, String name, Mismatch mismatch) {
        return new JsonField(null, name, 0, document, mismatch);
    }

    /** A member of this object, which may be absent. */
    public JsonField get(String name) {
        return new JsonField(this, name, 0, object().members().get(name), mismatch);
    }

    /** Whether this object has the member, even as null. */
    public boolean has(String name) {
        return object().members().containsKey(name);
    }

    /** The member, if this object {@link #has} it. */
    public Optional<JsonField> find(String name) {
        return has(name) ? Optional.of(get(name)) : Optional.empty();
    }

    /** Empty when this field is absent or null. */
    public Optional<JsonField> optional() {
        return value == null || value instanceof Json.Null ? Optional.empty() : Optional.of(this);
    }

    /** What the reader makes of this field, or the default when it is absent or null. */
    public <T> T readOr(T absent, Function<JsonField, T> reader) {
        return optional().map(reader).orElse(absent);
    }

    public Json value() {
        return as(Json.class, "a value");
    }

    public Json.Obj object() {
        return as(Json.Obj.class, "an object");
    }

    public Map<String, JsonField> members() {
        Map<String, JsonField> members = new LinkedHashMap<>();
        object().members().keySet().forEach(name -> members.put(name, get(name)));
        return members;
    }

    public List<JsonField> items() {
        List<Json> items = as(Json.Array.class, "an array").items();
        // A view, since a field for each of a million items would take more memory than the items do.
        return new AbstractList<>() {
            @Override
            public JsonField get(int item) {
                return new JsonField(JsonField.this, null, item, items.get(item), mismatch);
            }

            @Override
            public int size() {
                return items.size();
            }
        };
    }

    /** The items of an array that must have one for each of {@code count} things, named by {@code each}. */
    public List<JsonField> items(int count, String each) {
        int found = as(Json.Array.class, "an array").items().size();
        if (found != count) {
            throw problem("has " + found + " entries, but needs " + count + ": one for each " + each);
        }
        return items();
    }

    public String text() {
        return as(Json.Text.class, "a string").value();
    }

    public boolean bool() {
        return as(Json.Bool.class, "true or false").value();
    }

    public long integer() {
        return as(Json.Int.class, "a 64-bit integer").value();
    }

    public long integer(long min, long max) {
        if (value instanceof Json.Int number && number.value() >= min && number.value() <= max) {
            return number.value();
        }
        throw expected(min == max ? Long.toString(min) : "an integer from " + min + " to " + max);
    }

    /** The nearest double to an integer or real literal; never NaN or infinite. */
    public double number() {
        double number = asDouble("a finite number");
        if (!Double.isFinite(number)) {
            throw expected("a finite number");
        }
        return number;
    }

    /** As {@link #number}, but NaN and the infinities are numbers too. */
    public double anyNumber() {
        return asDouble("a number");
    }

    private double asDouble(String description) {
        if (value instanceof Json.Int integer) {
            return (double) integer.value();
        }
        return value instanceof Json.BigInt integer
                ? integer.value().doubleValue()
                : as(Json.Real.class, description).value();
    }

    /** The choice whose spelling this string is. */
    public <T> T oneOf(List<T> choices, Function<T, String> spelling) {
        for (T choice : choices) {
            if (Json.of(spelling.apply(choice)).equals(value)) {
                return choice;
            }
        }
        throw expected(choices.stream().map(spelling).collect(Collectors.joining("\" or \"", "\"", "\"")));
    }

    /** The constant whose spelling this string is, or the default when it is absent or null. */
    public <T extends Enum<T>> T constantOr(T absent, Function<T, String> spelling) {
        return readOr(absent, field -> oneOf(List.of(absent.getDeclaringClass().getEnumConstants()), spelling));
    }

    public void requireText(String wanted) {
        oneOf(List.of(wanted), Function.identity());
    }

    public JsonException problem(String cause) {
        return new JsonException(parent == null ? "the document" : path(), cause);
    }

    /** Where this field is, such as {@code trees[3].left}. */
    public String path() {
        if (parent == null) {
            return Objects.requireNonNull(key);
        }
        String above = parent.path();
        return key == null ? above + "[" + index + "]" : above + (above.isEmpty() ? "" : ".") + key;
    }

    private <T extends Json> T as(Class<T> type, String description) {
        if (!type.isInstance(value)) {
            throw expected(description);
        }
        return type.cast(value);
    }

    /** The exception that says this field is not what the description says, such as "an array". */
    public RuntimeException expected(String description) {
        return mismatch.of(this, value, description);
    }

    private static JsonException mismatch(JsonField field, @Nullable Json found, String expected) {
        String wanted = "expected " + expected;
        return field.problem(found == null ? "is missing; " + wanted : wanted + ", but found " + shown(found));
    }

    private static String shown(Json found) {
        if (found instanceof Json.Array || found instanceof Json.Obj) {
            return found instanceof Json.Obj ? "an object" : "an array";
        }
        String text = JsonWriter.compact(found);
        return text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text;
    }
}
