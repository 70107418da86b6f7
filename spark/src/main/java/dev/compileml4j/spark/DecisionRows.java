package dev.compileml4j.spark;

import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionColumns.Medium;
import dev.compileml4j.scoring.output.DecisionField;
import dev.compileml4j.scoring.output.Detail;
import dev.compileml4j.scoring.scan.Binding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Decides records, and lays the decisions out as the values of Spark rows. Immutable and thread-safe. */
final class DecisionRows {
    static final String REJECT_CAUSE = "reject_cause";

    private final TaskSettings settings;
    private final Decider decider;
    private final DecisionColumns columns;
    private final StructType schema;

    /** Where any {@link #REJECT_CAUSE} stands: before the policy's columns, so that a policy does not move it. */
    private final int causeIndex;

    DecisionRows(TaskSettings settings) {
        this.settings = settings;
        this.decider = settings.artifact().decider().withTopK(settings.topK());
        this.columns = DecisionColumns.of(decider.artifact(), Medium.SPARK, settings.detail(), settings.topK());
        this.causeIndex = (int) columns.list().stream()
                .filter(column -> !column.field().isOfThePolicy())
                .count();
        List<StructField> fields = new ArrayList<>();
        for (DecisionColumns.Column column : columns.list()) {
            fields.add(DataTypes.createStructField(column.name(), sparkType(column.type()), true));
        }
        if (settings.rules().keepsRejects()) {
            fields.add(causeIndex, DataTypes.createStructField(REJECT_CAUSE, DataTypes.StringType, true));
        }
        this.schema = new StructType(fields.toArray(StructField[]::new));
    }

    private static DataType sparkType(DecisionField.Type type) {
        return switch (type) {
            case TEXT -> DataTypes.StringType;
            case INTEGER -> DataTypes.LongType;
            case PROBABILITY -> DataTypes.DoubleType;
            case NAMES -> DataTypes.createArrayType(DataTypes.StringType);
        };
    }

    /** The names in the {@link #schema}, without {@link #REJECT_CAUSE}. */
    List<String> decisionNames() {
        return columns.names();
    }

    StructType schema() {
        return schema;
    }

    /** One value for each field of the {@link #schema}. A bad row throws, unless the settings keep rejects. */
    List<@Nullable Object> decide(Binding binding, Records records, int row) {
        double[] features = new double[binding.features().count()];
        Unusual unusual;
        try {
            Reading[] readings = new Reading[binding.features().inputs().size()];
            binding.read(records, row, features, readings, 0);
            unusual = Reading.unusual(binding.features().inputs(), readings, 0, Unusual.NONE, Unusual::new);
        } catch (BadRowException e) {
            if (!settings.rules().keepsRejects()) {
                throw e;
            }
            List<@Nullable Object> values =
                    new ArrayList<>(Collections.nCopies(columns.list().size(), null));
            values.add(causeIndex, settings.style().message(e.problem()));
            return values;
        }
        List<@Nullable Object> values = settings.detail() == Detail.SCORE
                ? columns.values(decider.score(features), unusual)
                : columns.values(decider.decide(features), unusual);
        values.replaceAll(value -> value instanceof List<?> names ? arrayOrNull(names) : value);
        if (settings.rules().keepsRejects()) {
            values.add(causeIndex, null);
        }
        return values;
    }

    private static Object @Nullable [] arrayOrNull(List<?> names) {
        return names.isEmpty() ? null : names.toArray(String[]::new);
    }
}
