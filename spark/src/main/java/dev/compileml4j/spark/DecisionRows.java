package dev.compileml4j.spark;

import dev.compileml4j.data.read.BadRowException;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Payload;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.Detail;
import dev.compileml4j.scoring.scan.Binding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Decides records, and lays the decisions out as the values of Spark rows. Immutable and thread-safe. */
final class DecisionRows {
    static final String REJECT_CAUSE = "reject_cause";

    private final Settings settings;
    private final Decider decider;
    private final DecisionColumns columns;
    private final boolean recordsTraining;
    private final StructType schema;

    DecisionRows(Settings settings) {
        this.settings = settings;
        this.decider = settings.artifact().decider().withTopK(settings.topK());
        this.columns = DecisionColumns.of(decider, settings.detail());
        this.recordsTraining = settings.features().recordsTraining();
        StructType fields = new StructType();
        for (DecisionColumns.Column column : columns.list()) {
            fields = fields.add(column.name(), sparkType(column.type()));
        }
        for (String name : recordsTraining
                ? List.of(Payload.MISSING, Payload.UNSEEN, Payload.OUT_OF_RANGE)
                : List.of(Payload.UNSEEN)) {
            fields = fields.add(name, DataTypes.createArrayType(DataTypes.StringType));
        }
        this.schema = settings.rules().keepsRejects() ? fields.add(REJECT_CAUSE, DataTypes.StringType) : fields;
    }

    private static DataType sparkType(DecisionColumns.Type type) {
        return switch (type) {
            case TEXT -> DataTypes.StringType;
            case INTEGER -> DataTypes.LongType;
            case PROBABILITY -> DataTypes.DoubleType;
        };
    }

    StructType schema() {
        return schema;
    }

    /** One value for each field of the {@link #schema}. A bad row throws, unless the settings keep rejects. */
    List<@Nullable Object> decide(Binding binding, Records records, int row) {
        List<@Nullable Object> values = new ArrayList<>(schema.length());
        double[] features = new double[binding.features().count()];
        Unusual unusual;
        try {
            Reading[] readings = new Reading[binding.features().inputs().size()];
            binding.read(records, row, features, readings, 0);
            unusual = Reading.unusual(binding.features().inputs(), readings, 0);
        } catch (BadRowException e) {
            if (!settings.rules().keepsRejects()) {
                throw e;
            }
            values.addAll(Collections.nCopies(schema.length() - 1, null));
            values.add(settings.audience().message(e.problem()));
            return values;
        }
        addDecision(features, values);
        values.add(decider.artifact().hash());
        addUnusual(unusual, values);
        if (settings.rules().keepsRejects()) {
            values.add(null);
        }
        return values;
    }

    private void addUnusual(Unusual unusual, List<@Nullable Object> values) {
        for (List<String> names : recordsTraining
                ? List.of(unusual.missing(), unusual.unseen(), unusual.outOfRange())
                : List.of(unusual.unseen())) {
            values.add(names.isEmpty() ? null : names.toArray(String[]::new));
        }
    }

    private void addDecision(double[] features, List<@Nullable Object> values) {
        if (settings.detail() == Detail.SCORE) {
            addScore(decider.score(features), values);
            return;
        }
        Decision decision = decider.decide(features);
        addScore(decision.score(), values);
        addReasons(decision.adverseReasons(), values);
        addReasons(decision.favorableReasons(), values);
        if (settings.detail() == Detail.CONTRIBUTIONS) {
            decision.contributions().forEach(contribution -> values.add(contribution.impactInt()));
        }
    }

    private static void addScore(Score score, List<@Nullable Object> values) {
        Collections.addAll(values, score.band(), score.latentInt(), score.pd(), (long) score.pdPpm(), score.rawMicro());
    }

    private void addReasons(List<Reason> reasons, List<@Nullable Object> values) {
        for (int rank = 0; rank < columns.ranks(); rank++) {
            Reason reason = rank < reasons.size() ? reasons.get(rank) : null;
            values.add(reason == null ? null : reason.code());
            values.add(reason == null ? null : reason.impactInt());
        }
    }
}
