package dev.compileml4j.parquet.stated;

import dev.compileml4j.parquet.column.StatedType;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the schema that pyarrow, Polars and R store. The numbers are those of Arrow's Message.fbs and Schema.fbs. */
final class ArrowSchema {
    private static final int MESSAGE_HEADER = 2;
    private static final int SCHEMA_FIELDS = 1;
    private static final int FIELD_NAME = 0;
    private static final int FIELD_KIND = 2;
    private static final int FIELD_TYPE = 3;
    private static final int FIELD_METADATA = 6;
    private static final int PAIR_KEY = 0;
    private static final int PAIR_VALUE = 1;
    private static final int TIMESTAMP_ZONE = 1;
    private static final int DURATION_UNIT = 0;

    private static final int KIND_TIMESTAMP = 10;
    private static final int KIND_INTERVAL = 11;
    private static final int KIND_DURATION = 18;
    private static final int UNIT_MILLISECOND = 1;
    private static final List<Long> UNITS_PER_SECOND = List.of(1L, 1000L, 1_000_000L, 1_000_000_000L);

    private ArrowSchema() {}

    /** By the column's name, for those that Parquet's own types do not describe. */
    static Map<String, StatedType> types(String base64) {
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
        // The message follows its length, and since Arrow 0.15 a marker before that.
        FlatTable message = FlatTable.at(bytes, bytes.getInt(0) == -1 ? 2 * Integer.BYTES : Integer.BYTES);
        Map<String, StatedType> types = new HashMap<>();
        for (FlatTable field : message.table(MESSAGE_HEADER).orElseThrow().tables(SCHEMA_FIELDS)) {
            extension(field).or(() -> builtIn(field)).ifPresent(type -> types.put(field.text(FIELD_NAME), type));
        }
        return types;
    }

    private static Optional<StatedType> extension(FlatTable field) {
        return metadata(field, "ARROW:extension:name").map(name -> {
            if (!name.equals("pandas.period")) {
                return new StatedType.Foreign(name);
            }
            String settings = metadata(field, "ARROW:extension:metadata").orElseThrow();
            return new StatedType.Periods(
                    JsonField.root(JsonReader.read(settings)).get("freq").text());
        });
    }

    private static Optional<String> metadata(FlatTable field, String key) {
        return field.tables(FIELD_METADATA).stream()
                .filter(pair -> pair.text(PAIR_KEY).equals(key))
                .map(pair -> pair.text(PAIR_VALUE))
                .findFirst();
    }

    private static Optional<StatedType> builtIn(FlatTable field) {
        Optional<FlatTable> type = field.table(FIELD_TYPE);
        return switch (field.code(FIELD_KIND, 0)) {
            case KIND_TIMESTAMP ->
                type.map(timestamp -> timestamp.text(TIMESTAMP_ZONE))
                        .filter(zone -> !zone.isEmpty())
                        .map(StatedType.Zoned::new);
            case KIND_DURATION ->
                type.map(duration ->
                        new StatedType.Elapsed(UNITS_PER_SECOND.get(duration.code(DURATION_UNIT, UNIT_MILLISECOND))));
            case KIND_INTERVAL -> Optional.of(new StatedType.Foreign("interval"));
            default -> Optional.empty();
        };
    }
}
