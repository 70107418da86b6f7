package dev.compileml4j.spark;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.SealedArtifact;
import dev.compileml4j.scoring.output.Detail;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.slf4j.LoggerFactory;

/**
 * Makes the decisions of one artifact on Spark, with the same integers as the runtime. It is immutable; the artifact is
 * broadcast once, and verified again on each executor.
 *
 * <pre>{@code
 * SparkDecider decider = SparkDecider.load(spark, "decision.json");
 * Dataset<Row> decisions = decider.decide(book);   // the book's columns, then band, latent_int, pd, ...
 * decider.register("decide");                      // SELECT id, decide(struct(*)).band FROM book
 * }</pre>
 */
public final class SparkDecider {
    private static final String DECISION = "compileml_decision";

    private final SparkSession spark;
    private final Settings settings;

    SparkDecider(SparkSession spark, Settings settings) {
        this.spark = spark;
        this.settings = settings;
    }

    /**
     * Loads and verifies an artifact from any path that Spark can read. Only the driver opens it.
     *
     * @throws dev.compileml4j.runtime.ArtifactException if it is not a sound artifact, or has changed
     */
    public static SparkDecider load(SparkSession spark, String path) throws IOException {
        Path file = new Path(path);
        try (InputStream in =
                file.getFileSystem(spark.sparkContext().hadoopConfiguration()).open(file)) {
            return of(spark, SealedArtifact.verify(SealedArtifact.readDocument(in, path), path));
        }
    }

    /** Broadcasts an artifact that is already loaded. */
    public static SparkDecider of(SparkSession spark, Artifact artifact) {
        int topK = ArtifactContent.of(artifact).topK();
        return new SparkDecider(
                spark, new Settings(SharedArtifact.broadcast(spark, artifact), Detail.REASONS, topK, false));
    }

    /** A decider that gives up to this many reasons on each side, in place of the artifact's {@code top_k}. */
    public SparkDecider withTopK(int reasons) {
        if (reasons < 0) {
            throw new IllegalArgumentException("the number of reasons cannot be negative: " + reasons);
        }
        return with(settings.detail(), reasons, settings.keepsRejects());
    }

    /** A decider that gives only the score, band and PD. It undoes {@link #withContributions}. */
    public SparkDecider withoutReasons() {
        return with(Detail.SCORE, settings.topK(), settings.keepsRejects());
    }

    /** A decider that gives the reasons, and an {@code impact_} column for every feature. */
    public SparkDecider withContributions() {
        return with(Detail.CONTRIBUTIONS, settings.topK(), settings.keepsRejects());
    }

    /** A decider for which a bad row does not fail the query: it gets a {@code reject_cause}, and no decision. */
    public SparkDecider withRejects() {
        return with(settings.detail(), settings.topK(), true);
    }

    private SparkDecider with(Detail detail, int topK, boolean keepsRejects) {
        return new SparkDecider(spark, new Settings(settings.artifact(), detail, topK, keepsRejects));
    }

    /**
     * The rows with their decision columns added. A source column whose name is taken gets {@code input_} in front.
     * Like any transformation this is lazy, so a bad row fails the action that meets it.
     *
     * @throws dev.compileml4j.data.TableException at once, if an input is absent or has an unusable type
     */
    public Dataset<Row> decide(Dataset<Row> rows) {
        DecisionRows decisions = new DecisionRows(settings);
        TypedColumns inputs = new TypedColumns(decisions.artifact(), rows.schema());

        List<String> original = List.of(rows.columns());
        List<String> kept =
                ColumnNames.beside(decisions.schema().add(DECISION, "string").fieldNames(), original);
        Column[] arguments = inputs.usedNames().stream()
                .map(name ->
                        ColumnNames.column(kept.get(original.indexOf(name))).as(name))
                .toArray(Column[]::new);
        Column decision = functions
                .udf(new DecideFunction(settings), decisions.schema())
                .withName("decide")
                .apply(functions.struct(arguments));

        List<Column> output = new ArrayList<>();
        kept.forEach(name -> output.add(ColumnNames.column(name)));
        output.add(functions.col(DECISION + ".*"));
        return rows.toDF(kept.toArray(String[]::new))
                .withColumn(DECISION, decision)
                .select(output.toArray(Column[]::new));
    }

    /** Gives the session an SQL function from a struct of inputs, such as {@code struct(*)}, to a struct of decisions. */
    public void register(String functionName) {
        spark.udf().register(functionName, new DecideFunction(settings), new DecisionRows(settings).schema());
    }

    Settings settings() {
        return settings;
    }
}
