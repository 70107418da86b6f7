package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.FoldPool;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Each number's {@link NumberSpread} in training, as an artifact's metadata holds it. */
public final class NumberSpreadJson {
    private static final String KEY = "number_spreads";

    private NumberSpreadJson() {}

    /** The metadata, with the spread of each input that is a number. */
    public static Json.Obj addTo(
            Json.Obj metadata, List<Input> inputs, List<Column> training, double[] weights, FoldPool pool) {
        Map<String, Column> columns = training.stream().collect(Collectors.toMap(Column::name, column -> column));
        Function<Input, Optional<NumberSpread>> spreadOf =
                input -> input instanceof Input.Numeric && columns.get(input.column()) instanceof Column.Numbers numbers
                        ? NumberSpread.of(numbers.values().toArray(), weights, input)
                        : Optional.empty();
        Map<String, Json> spreads = new LinkedHashMap<>();

        Iterator<Optional<NumberSpread>> found =
                pool.mapColumns(inputs, weights.length, spreadOf).iterator();
        for (Input input : inputs) {
            found.next()
                    .map(one -> Json.object().with("spread", one.spread()).with("step", one.step()))
                    .ifPresent(json -> spreads.put(input.column(), json));
        }
        return metadata.with(KEY, new Json.Obj(spreads));
    }

    /** Metadata is free-form, so an entry that is absent or makes no sense reads as empty. */
    public static Optional<NumberSpread> read(Json.Obj metadata, String column) {
        try {
            JsonField entry = JsonField.root(metadata).get(KEY).get(column);
            return Optional.of(new NumberSpread(
                            entry.get("spread").number(), entry.get("step").number()))
                    .filter(found -> found.spread() > 0 && found.step() > 0);
        } catch (JsonException absentOrOdd) {
            return Optional.empty();
        }
    }
}
