package dev.compileml4j.spark;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TypedRecords;
import dev.compileml4j.scoring.scan.Binding;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Finds an artifact's inputs in a Spark schema, and hands a row's values to the binder in their own types. Spark's casts
 * are never used, since they turn a wrong number into null.
 */
final class TypedColumns {
    private final Binding binding;
    private final TypedRecords records;
    private final int[] used;

    /** @throws TableException naming every input that has an unusable type, or one that is absent */
    TypedColumns(TaskSettings settings, StructType schema) {
        InputRules rules = settings.rules();
        Header header = Header.of(settings.style().table(), List.of(schema.fieldNames()));
        binding = new Binding(settings.features(), header, rules.encoded());
        records = new TypedRecords(header, Optional.ofNullable(rules.decimalMark()), Optional.ofNullable(rules.dash()));
        used = binding.columns();
        List<Problem> unusable = Arrays.stream(used)
                .filter(column -> !isReadable(schema.fields()[column].dataType()))
                .mapToObj(column -> unusable(header.name(column), schema.fields()[column].dataType()))
                .toList();
        if (!unusable.isEmpty()) {
            throw new TableException(unusable);
        }
    }

    private static boolean isReadable(DataType type) {
        return type instanceof NumericType
                || type instanceof StringType
                || type instanceof BooleanType
                || type instanceof DateType
                || type instanceof NullType;
    }

    private Problem unusable(String name, DataType type) {
        return SparkCode.UNSUPPORTED_TYPE
                .of("column " + Records.quote(name) + " has the type " + type.simpleString()
                        + ", but the artifact needs a number, a boolean or text. Cast it to one of those")
                .inFile(binding.header().table())
                .inColumn(name);
    }

    Binding binding() {
        return binding;
    }

    Records record(Row row) {
        @Nullable Object[] values = new Object[binding.header().size()];
        for (int column : used) {
            values[column] = row.get(column);
        }
        return records.of(values);
    }
}
