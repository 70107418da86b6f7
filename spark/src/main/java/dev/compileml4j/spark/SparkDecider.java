package dev.compileml4j.spark;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.scoring.output.Detail;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Makes the decisions of one artifact on Spark, with the same integers as the runtime. It is immutable; the artifact is
 * broadcast once, and verified again on each executor.
 *
 * <pre>{@code
 * SparkDecider decider = SparkDecider.load(spark, "decision.json");
 * decider.requireSoundFeed(book);                  // refuses a column that is mostly empty, unmatched or out of range
 * Dataset<Row> decisions = decider.decide(book);   // the book's columns, then band, latent_int, pd, ...
 * decider.register("decide");                      // SELECT id, decide(struct(*)).band FROM book
 * }</pre>
 */
public final class SparkDecider {
    private final SparkSession spark;
    private final TaskSettings settings;

    SparkDecider(SparkSession spark, TaskSettings settings) {
        this.spark = spark;
        this.settings = settings;
    }

    /**
     * Loads and verifies an artifact from any path that Spark can read. Only the driver opens it.
     *
     * @throws ArtifactException if it is not a sound artifact, or has changed
     */
    public static SparkDecider load(SparkSession spark, String path) throws IOException {
        return load(spark, path, Approval.none());
    }

    /**
     * Like {@link #load(SparkSession, String)}, but only if the artifact is approved. Any signatures are beside it, with
     * {@code .dsse} added to its name.
     *
     * @throws ArtifactException if it is not a sound artifact, or is not approved
     */
    public static SparkDecider load(SparkSession spark, String path, Approval approval) throws IOException {
        Path file = new Path(path);
        Path envelope = file.suffix(".dsse");
        FileSystem files = file.getFileSystem(spark.sparkContext().hadoopConfiguration());
        Artifact artifact;
        try (InputStream in = files.open(file)) {
            artifact = Artifacts.load(in, path);
        }
        try {
            if (approval.requiredSignatures() == 0 || !files.exists(envelope)) {
                approval.check(artifact);
            } else {
                try (InputStream in = files.open(envelope)) {
                    approval.check(artifact, in);
                }
            }
        } catch (ArtifactException refusal) {
            throw new ArtifactException(path + ": " + refusal.getMessage());
        }
        return of(spark, artifact);
    }

    /** Broadcasts an artifact that is already loaded. */
    public static SparkDecider of(SparkSession spark, Artifact artifact) {
        int topK = Artifacts.content(artifact).topK();
        SharedArtifact shared = SharedArtifact.broadcast(spark, artifact);
        return new SparkDecider(
                spark, new TaskSettings(shared, Detail.REASONS, topK, InputRules.NONE, MessageStyle.JAVA));
    }

    /** A decider that gives up to this many reasons on each side, in place of the artifact's {@code top_k}. */
    public SparkDecider withTopK(int reasons) {
        if (reasons < 0) {
            throw new IllegalArgumentException("the number of reasons cannot be negative: " + reasons);
        }
        return with(settings.detail(), reasons, settings.rules());
    }

    /** A decider that gives only the score, band, PD and any action. It undoes {@link #withContributions}. */
    public SparkDecider withoutReasons() {
        return with(Detail.SCORE, settings.topK(), settings.rules());
    }

    /** A decider that gives the reasons, and an {@code impact_} column for every feature. */
    public SparkDecider withContributions() {
        return with(Detail.CONTRIBUTIONS, settings.topK(), settings.rules());
    }

    /** A decider for which a bad row does not fail the query: it gets a {@code reject_cause}, and no decision. */
    public SparkDecider withRejects() {
        return with(settings.rules().withRejects());
    }

    /** A decider for rows that hold the artifact's numeric features, and not records. It checks them. */
    public SparkDecider withEncodedFeatures() {
        return with(settings.rules().withEncodedFeatures());
    }

    /** A decider whose {@link #requireSoundFeed} lets these columns be unlike training. */
    public SparkDecider withAcceptedShift(List<String> columns) {
        return with(settings.rules().withAcceptedShift(columns));
    }

    /** A decider that reads numbers in text columns with this decimal mark. The other mark may then group thousands. */
    public SparkDecider withDecimalMark(DecimalMark mark) {
        return with(settings.rules().with(Objects.requireNonNull(mark, "mark")));
    }

    /** A decider for which a lone dash, in a text column of numbers, means this. */
    public SparkDecider withDash(Dash dash) {
        return with(settings.rules().with(Objects.requireNonNull(dash, "dash")));
    }

    private SparkDecider with(InputRules rules) {
        return with(settings.detail(), settings.topK(), rules);
    }

    private SparkDecider with(Detail detail, int topK, InputRules rules) {
        return new SparkDecider(spark, new TaskSettings(settings.artifact(), detail, topK, rules, settings.style()));
    }

    /**
     * Reads the inputs of every row now, and judges the table as {@code score} does. Call it before acting on the
     * decisions; on a stream, call it for each batch.
     *
     * @return the warnings, such as how many rows had an unseen category
     * @throws dev.compileml4j.data.TableException if a column is mostly empty, unmatched or out of range, unlike
     *     training; or for a bad row. After {@link #withRejects}, bad rows fail it only if there are no others
     */
    public List<Problem> requireSoundFeed(Dataset<Row> rows) {
        return new TypedTable(settings, rows).scan().warnings();
    }

    /**
     * The rows with their decision columns added. A source column whose name is taken gets {@code input_} in front.
     * Like any transformation this is lazy, so a bad row fails the action that meets it. It judges each row
     * alone: {@link #requireSoundFeed} judges the table.
     *
     * @throws dev.compileml4j.data.TableException at once, if an input is absent or has an unusable type
     */
    public Dataset<Row> decide(Dataset<Row> rows) {
        return new TypedTable(settings, rows).decide();
    }

    /** Gives the session an SQL function from a struct of inputs, such as {@code struct(*)}, to a struct of decisions. */
    public void register(String functionName) {
        spark.udf().register(functionName, new DecideFunction(settings), new DecisionRows(settings).schema());
    }

    TaskSettings settings() {
        return settings;
    }
}
