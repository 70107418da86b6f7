package dev.compileml4j.parquet.stated;

import dev.compileml4j.parquet.column.StatedType;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.KeyValue;

/** The JSON in which pandas describes its table. */
public final class PandasMetadata {
    static final String KEY = "pandas";

    private static final Map<String, Long> UNITS_PER_SECOND = Map.of(
            "timedelta64[s]", 1L,
            "timedelta64[ms]", 1000L,
            "timedelta64[us]", 1_000_000L,
            "timedelta64[ns]", 1_000_000_000L);

    private final JsonField document;

    PandasMetadata(String json) {
        document = JsonField.root(JsonReader.read(json));
    }

    /** States the zones of these columns, and nothing else. */
    public static KeyValue ofZones(Map<String, ZoneId> zones) {
        List<Json> columns = new ArrayList<>();
        zones.forEach((name, zone) -> columns.add(Json.Obj.EMPTY
                .with("name", name)
                .with("field_name", name)
                .with("pandas_type", "datetimetz")
                .with("numpy_type", "datetime64[ns]")
                .with("metadata", Json.Obj.EMPTY.with("timezone", zone.getId()))));
        Json none = new Json.Array(List.of());
        Json document = Json.Obj.EMPTY
                .with("index_columns", none)
                .with("column_indexes", none)
                .with("columns", new Json.Array(columns));
        return new KeyValue(KEY).setValue(JsonWriter.compact(document));
    }

    /** By the column's name, for those that Parquet's own types do not describe. */
    Map<String, StatedType> types() {
        Map<String, StatedType> types = new HashMap<>();
        for (JsonField column : document.get("columns").items()) {
            JsonField name = column.get(column.has("field_name") ? "field_name" : "name");
            type(column).ifPresent(type -> types.put(name.text(), type));
        }
        return types;
    }

    private static Optional<StatedType> type(JsonField column) {
        String numpy = column.get("numpy_type").readOr("", JsonField::text);
        Long unitsPerSecond = UNITS_PER_SECOND.get(numpy);
        if (unitsPerSecond != null) {
            return Optional.of(new StatedType.Elapsed(unitsPerSecond));
        } else if (numpy.startsWith("period[") && numpy.endsWith("]")) {
            return Optional.of(new StatedType.Periods(numpy.substring("period[".length(), numpy.length() - 1)));
        }
        return column.get("metadata")
                .optional()
                .flatMap(metadata -> metadata.get("timezone").optional())
                .map(zone -> new StatedType.Zoned(zone.text()));
    }

    Optional<RangeIndex> rangeIndex() {
        return document.get("index_columns").readOr(List.<JsonField>of(), JsonField::items).stream()
                .filter(index -> index.value() instanceof Json.Obj described
                        && described.members().get("name") instanceof Json.Text
                        && Json.of("range").equals(described.members().get("kind")))
                .map(index -> new RangeIndex(
                        index.get("name").text(),
                        index.get("start").integer(),
                        index.get("stop").integer(),
                        index.get("step").integer()))
                .findFirst();
    }
}
