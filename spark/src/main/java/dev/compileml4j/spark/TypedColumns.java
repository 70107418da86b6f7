package dev.compileml4j.spark;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.scoring.scan.Binding;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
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
 * Finds an artifact's inputs in a Spark schema, and spells a row's values as a table's cells, without loss. The command
 * line's rules then read them; Spark's own casts would turn a wrong number into null.
 */
final class TypedColumns {
    private static final String ORIGIN = "DataFrame";

    private final Header header;
    private final Binding encoder;
    private final int[] used;

    TypedColumns(Artifact artifact, StructType schema) {
        header = Header.of(ORIGIN, List.of(schema.fieldNames()));
        encoder = new Binding(ArtifactContent.of(artifact).features(), header, false);
        used = encoder.columns();
        for (int column : used) {
            requireReadable(header.name(column), schema.fields()[column].dataType());
        }
    }

    private static void requireReadable(String name, DataType type) {
        if (!(type instanceof NumericType
                || type instanceof StringType
                || type instanceof BooleanType
                || type instanceof DateType
                || type instanceof NullType)) {
            throw new TableException(ORIGIN + ": column " + Records.quote(name) + " has the type " + type.simpleString()
                    + ", but the artifact needs a number or text. Cast it to one of those");
        }
    }

    Binding encoder() {
        return encoder;
    }

    List<String> usedNames() {
        return Arrays.stream(used).mapToObj(header::name).toList();
    }

    Records record(Row row) {
        String[] cells = new String[header.size()];
        Arrays.fill(cells, "");
        for (int column : used) {
            cells[column] = cell(row.get(column));
        }
        return Records.of(header, Arrays.asList(cells));
    }

    /** A whole number has no fraction, so that 2.0 finds the label "2". */
    private static String cell(@Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            if (Double.isNaN(number)) {
                return "";
            }
            return number == (int) number ? Integer.toString((int) number) : Double.toString(number);
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        return value == null ? "" : value.toString();
    }
}
