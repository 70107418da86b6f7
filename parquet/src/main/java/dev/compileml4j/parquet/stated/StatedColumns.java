package dev.compileml4j.parquet.stated;

import dev.compileml4j.parquet.column.StatedType;
import dev.compileml4j.parquet.page.ParquetFault;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import java.util.HashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/**
 * What the writer of a file says of its columns.
 *
 * @param types by the column's name, for those that Parquet's own types do not describe
 */
public record StatedColumns(Map<String, StatedType> types, Optional<RangeIndex> index) {
    private static final String ARROW_KEY = "ARROW:schema";
    private static final String SPARK_KEY = "org.apache.spark.sql.parquet.row.metadata";

    /** A refusal is a {@link ParquetFault}. */
    public static StatedColumns of(FileMetaData footer) {
        try {
            Optional<PandasMetadata> pandas = value(footer, PandasMetadata.KEY).map(PandasMetadata::new);
            // Arrow's schema is made as the file is written, while that of pandas may be a copy from before a change.
            Map<String, StatedType> types = value(footer, ARROW_KEY)
                    .map(ArrowSchema::types)
                    .or(() -> pandas.map(PandasMetadata::types))
                    .or(() -> value(footer, SPARK_KEY).map(StatedColumns::sparkIntervals))
                    .orElse(Map.of());
            return new StatedColumns(
                    types,
                    pandas.flatMap(PandasMetadata::rangeIndex).filter(index -> index.fits(footer.getNum_rows())));
        } catch (JsonException | IllegalArgumentException | IndexOutOfBoundsException | NoSuchElementException e) {
            throw ParquetFault.damaged("its writer's description of the columns cannot be read");
        }
    }

    private static Optional<String> value(FileMetaData footer, String key) {
        if (!footer.isSetKey_value_metadata()) {
            return Optional.empty();
        }
        return footer.getKey_value_metadata().stream()
                .filter(pair -> pair.getKey().equals(key) && pair.isSetValue())
                .map(KeyValue::getValue)
                .findFirst();
    }

    /** Spark stores an interval as a bare count of months or microseconds. */
    private static Map<String, StatedType> sparkIntervals(String json) {
        Map<String, StatedType> types = new HashMap<>();
        for (JsonField field :
                JsonField.root(JsonReader.read(json)).get("fields").items()) {
            if (field.get("type").value() instanceof Json.Text type
                    && type.value().startsWith("interval")) {
                types.put(field.get("name").text(), new StatedType.Foreign(type.value()));
            }
        }
        return types;
    }
}
