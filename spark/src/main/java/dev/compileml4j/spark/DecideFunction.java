package dev.compileml4j.spark;

import dev.compileml4j.data.TableException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The Spark function from a struct of inputs to a struct of decision columns. */
final class DecideFunction implements UDF1<@Nullable Object, @Nullable Row> {
    private static final long serialVersionUID = 1L;

    private record Bound(StructType schema, TypedColumns columns, DecisionRows decisions) {}

    private final TaskSettings settings;

    /** One query may call the function on several structs, and a function's argument has no type until it is called. */
    private final transient Map<StructType, TypedColumns> bindings = new ConcurrentHashMap<>();

    private transient volatile @Nullable Bound last;

    DecideFunction(TaskSettings settings) {
        this.settings = settings;
    }

    /** Gives an executor's copy its transient fields. */
    private Object readResolve() {
        return new DecideFunction(settings);
    }

    @Override
    public @Nullable Row call(@Nullable Object argument) {
        if (argument == null) {
            return null;
        }
        if (!(argument instanceof Row row)) {
            throw new TableException(SparkCode.NOT_A_STRUCT.of(
                    "a decision function takes one struct of named columns, such as struct(*)"));
        }
        Bound bound = bind(row.schema());
        List<@Nullable Object> values = bound.decisions.decide(bound.columns.binding(), bound.columns.record(row), 0);
        return RowFactory.create(values.toArray());
    }

    @SuppressWarnings("ReferenceEquality") // hashing a schema for every row would cost more than the decision
    private Bound bind(StructType schema) {
        Bound bound = last;
        if (bound == null || bound.schema != schema) {
            DecisionRows decisions = bound == null ? new DecisionRows(settings) : bound.decisions;
            bound = new Bound(
                    schema, bindings.computeIfAbsent(schema, key -> new TypedColumns(settings, key)), decisions);
            last = bound;
        }
        return bound;
    }
}
