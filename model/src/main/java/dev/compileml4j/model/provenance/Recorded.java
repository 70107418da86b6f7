package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.json.Json;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** What the compiler noted in an artifact's metadata. That part is free-form, so anything may be absent or odd. */
public record Recorded(Json.Obj metadata) {

    public Optional<String> text(String... path) {
        return at(path) instanceof Json.Text text ? Optional.of(text.value()) : Optional.empty();
    }

    public OptionalDouble number(String... path) {
        return number(at(path));
    }

    /** The numbers in an array. */
    public double[] numbers(String... path) {
        return at(path) instanceof Json.Array array
                ? array.items().stream()
                        .flatMapToDouble(item -> number(item).stream())
                        .toArray()
                : new double[0];
    }

    /** The bad outcome in a column of this name when the artifact was last recalibrated, or else compiled. */
    public Optional<String> badValue(String column) {
        return Stream.of(at("recalibration", "outcome"), at("outcome"))
                .filter(Json.Obj.class::isInstance)
                .map(outcome -> new Recorded((Json.Obj) outcome))
                .filter(outcome -> outcome.text("column")
                        .filter(column.strip()::equalsIgnoreCase)
                        .isPresent())
                .flatMap(outcome -> outcome.text("bad_value").stream())
                .findFirst();
    }

    private static OptionalDouble number(Json json) {
        if (json instanceof Json.Int integer) {
            return OptionalDouble.of((double) integer.value());
        }
        return json instanceof Json.Real real && Double.isFinite(real.value())
                ? OptionalDouble.of(real.value())
                : OptionalDouble.empty();
    }

    private Json at(String... path) {
        Json json = metadata;
        for (String key : path) {
            json = json instanceof Json.Obj object ? object.members().getOrDefault(key, Json.NULL) : Json.NULL;
        }
        return json;
    }
}
