package dev.compileml4j.spark;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** A DataFrame, whose columns have types of their own. */
final class TypedTable implements SourceTable {
    private static final String DECISION = "compileml_decision";

    private final TaskSettings settings;
    private final TypedColumns columns;
    private final StructType decisionSchema;

    /** With names that clash neither with the decision columns nor, in another letter case, with each other. */
    private final Dataset<Row> renamed;

    TypedTable(TaskSettings settings, Dataset<Row> rows) {
        this.settings = settings;
        this.columns = new TypedColumns(settings, rows.schema());
        this.decisionSchema = new DecisionRows(settings).schema();
        String[] taken = decisionSchema.add(DECISION, "string").fieldNames();
        this.renamed =
                rows.toDF(ColumnNames.beside(taken, List.of(rows.columns())).toArray(String[]::new));
    }

    @Override
    public FeedScan scan() {
        Dataset<Row> inputs = renamed.select(inputs());
        return FeedScan.run(settings, columns.binding().header(), inputs.javaRDD(), reader(settings, inputs.schema()));
    }

    private static FeedScan.PartReader<Row> reader(TaskSettings settings, StructType schema) {
        return (rows, counts) -> {
            TypedColumns inputs = new TypedColumns(settings, schema);
            while (counts.wantsMore() && rows.hasNext()) {
                counts.add(inputs.binding(), inputs.record(rows.next()));
            }
        };
    }

    @Override
    public Dataset<Row> decide() {
        Column decision = functions
                .udf(new DecideFunction(settings), decisionSchema)
                .withName("decide")
                .apply(functions.struct(inputs()));
        Stream<Column> sources = Stream.of(renamed.columns()).map(ColumnNames::column);
        Stream<Column> output = Stream.concat(sources, Stream.of(functions.col(DECISION + ".*")));
        return renamed.withColumn(DECISION, decision).select(output.toArray(Column[]::new));
    }

    /** Only what the binder reads, under the user's own names. */
    private Column[] inputs() {
        String[] names = renamed.columns();
        return IntStream.of(columns.binding().columns())
                .mapToObj(column -> ColumnNames.column(names[column])
                        .as(columns.binding().header().name(column)))
                .toArray(Column[]::new);
    }
}
