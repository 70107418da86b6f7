package dev.compileml4j.formats.document;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.NumberList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A part of a document. Asking it for what it does not hold refuses the file, naming the path. */
public sealed interface Value {
    record Members(String path, Map<String, Value> members) implements Value {}

    record Elements(String path, List<Value> elements) implements Value {}

    /** An array of numbers only, kept unboxed. */
    record Numbers(String path, NumberList numbers) implements Value {}

    record Text(String path, String text) implements Value {}

    record Scalar(String path, double number) implements Value {}

    /** A boolean, whose text is true or false. */
    record Flag(String path, String text) implements Value {}

    /** An array of trees that was counted and not kept. */
    record Skipped(String path, int count) implements Value {}

    record Null(String path) implements Value {}

    String path();

    default Map<String, Value> members() {
        throw isNot("an object");
    }

    default List<Value> elements() {
        throw isNot("an array");
    }

    default String text() {
        throw isNot("text");
    }

    default double number() {
        throw isNot("a number");
    }

    default int count() {
        throw isNot("an array");
    }

    /** An array of numbers, or of booleans as 0 and 1. */
    default NumberList numbers() {
        NumberList numbers = new NumberList(path());
        for (Value element : elements()) {
            numbers.add(element instanceof Flag flag ? (flag.text.equals("true") ? 1 : 0) : element.number());
        }
        return numbers;
    }

    /** A whole number, which XGBoost often writes as text. */
    default int integer() {
        if (this instanceof Text text && text.text.matches("-?[0-9]{1,9}")) {
            return Integer.parseInt(text.text);
        }
        if (this instanceof Scalar scalar && scalar.number == (int) scalar.number) {
            return (int) scalar.number;
        }
        throw isNot("a whole number");
    }

    default Optional<Value> find(String key) {
        return Optional.ofNullable(members().get(key));
    }

    default boolean has(String key) {
        return members().containsKey(key);
    }

    default Value get(String key) {
        return find(key).orElseThrow(() -> ModelRefusal.corrupt(path() + "." + key + " is missing"));
    }

    default ModelFileException isNot(String expected) {
        return ModelRefusal.corrupt(path() + " is not " + expected);
    }
}
