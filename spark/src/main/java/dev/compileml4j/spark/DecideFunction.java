package dev.compileml4j.spark;

import dev.compileml4j.data.TableException;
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

    private final TaskSettings settings;
    private transient volatile @Nullable Prepared prepared;

    DecideFunction(TaskSettings settings) {
        this.settings = settings;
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
        Prepared ready = prepared;
        if (ready == null) {
            ready = new Prepared(settings);
            prepared = ready;
        }
        return ready.decide(row);
    }

    /** One query may call the function on several structs, and a function's argument has no type until it is called. */
    private static final class Prepared {
        private record Bound(StructType schema, TypedColumns columns) {}

        private final TaskSettings settings;
        private final DecisionRows decisions;
        private final Map<StructType, TypedColumns> bindings = new ConcurrentHashMap<>();
        private volatile @Nullable Bound last;

        Prepared(TaskSettings settings) {
            this.settings = settings;
            this.decisions = new DecisionRows(settings);
        }

        Row decide(Row row) {
            TypedColumns columns = columnsOf(row.schema());
            return RowFactory.create(
                    decisions.decide(columns.binding(), columns.record(row), 0).toArray());
        }

        @SuppressWarnings("ReferenceEquality") // hashing a schema for every row would cost more than the decision
        private TypedColumns columnsOf(StructType schema) {
            Bound bound = last;
            if (bound == null || bound.schema != schema) {
                bound = new Bound(schema, bindings.computeIfAbsent(schema, key -> new TypedColumns(settings, key)));
                last = bound;
            }
            return bound.columns;
        }
    }
}
