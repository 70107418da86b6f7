package dev.compileml4j.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.runtime.ArtifactException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments and the steps of {@link ScoreJob}. */
@Command(
        name = "spark-submit compileml4j-spark.jar",
        description = "Writes a book's columns, with a decision and its reasons for each row, as Parquet.",
        sortOptions = false)
final class ScoreCommand implements Callable<Integer> {
    private final Supplier<SparkSession> session;
    private final PrintWriter messages;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "ARTIFACT", description = "The decision artifact.")
    String artifact;

    @Option(names = "--parquet", paramLabel = "PATH", description = "A Parquet file, folder or pattern.")
    @Nullable
    String parquet;

    @Option(names = "--csv", paramLabel = "PATH", description = "A CSV file, folder or pattern. Each file is one task.")
    @Nullable
    String csv;

    @Option(names = "--out", required = true, paramLabel = "FOLDER", description = "It must not exist yet.")
    String out;

    @Option(
            names = "--rejects",
            paramLabel = "FOLDER",
            description = "Write bad rows here with their cause, and go on.")
    @Nullable
    String rejects;

    @Option(names = "--no-explain", description = "Give only the score, band and PD.")
    boolean noExplain;

    @Option(names = "--contributions", description = "Also give every feature's impact.")
    boolean contributions;

    @Option(names = "--top-k", paramLabel = "K", description = "Reasons on each side. Default: the artifact's.")
    @Nullable
    Integer topK;

    @Mixin
    CsvOptions csvOptions = new CsvOptions();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    ScoreCommand(Supplier<SparkSession> session, PrintWriter messages) {
        this.session = session;
        this.messages = messages;
    }

    /** Returns the exit code. The session is not asked for until the arguments are known to be sound. */
    static int run(Supplier<SparkSession> session, PrintWriter messages, String... args) {
        return new CommandLine(new ScoreCommand(session, messages))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setErr(messages)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    messages.println("error: " + usersFault(failure).getMessage());
                    return 1;
                })
                .execute(args);
    }

    /** Spark wraps what a task throws, several times over. A failure that is not the user's keeps its trace. */
    private static Throwable usersFault(Exception failure) throws Exception {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof TableException || cause instanceof ArtifactException) {
                return cause;
            }
        }
        if (failure instanceof IOException || failure instanceof AnalysisException) {
            return failure;
        }
        throw failure;
    }

    @Override
    public Integer call() throws IOException {
        checkUsage();
        SparkSession spark = session.get();
        Configuration hadoop = spark.sparkContext().hadoopConfiguration();
        SparkDecider decider = configure(SparkDecider.load(spark, artifact));
        CollectionAccumulator<String> warnings = spark.sparkContext().collectionAccumulator();
        try (ParquetOutput decisions = new ParquetOutput(out, hadoop);
                ParquetOutput badRows = rejects == null ? null : new ParquetOutput(rejects, hadoop)) {
            Dataset<Row> rows = csv == null
                    ? decider.decide(spark.read().option("mergeSchema", true).parquet(parquet))
                    : new CsvBook(decider.settings(), csvOptions, new SerializableConfiguration(hadoop), warnings)
                            .decide(spark, csv);
            Dataset<Row> written = badRows == null ? decisions.write(rows) : split(rows, decisions, badRows);
            warnings.value().stream().distinct().sorted().forEach(this::warn);
            long count = written.count();
            warnOfUnseenCategories(written, count);
            // The decisions come last, so that they are never in place without the rows that they leave out.
            if (badRows != null) {
                badRows.commit();
            }
            decisions.commit();
            messages.println("Scored " + count + (count == 1 ? " row" : " rows") + " into " + out);
        }
        return 0;
    }

    private void checkUsage() {
        require((csv == null) != (parquet == null), "give either --parquet or --csv");
        require(
                csv != null || !csvOptions.anyGiven(),
                "--encoding, --delimiter, --decimal and --empty-rows need --csv");
        require(!noExplain || (!contributions && topK == null), "--no-explain rules out --contributions and --top-k");
        require(topK == null || topK >= 0, "--top-k cannot be negative");
        try {
            csvOptions.source("");
            String decisions = new Path(out) + "/";
            if (rejects != null) {
                String badRows = new Path(rejects) + "/";
                require(
                        !badRows.startsWith(decisions) && !decisions.startsWith(badRows),
                        "--out and --rejects need separate folders, neither inside the other");
            }
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }

    private SparkDecider configure(SparkDecider loaded) {
        SparkDecider decider = topK == null ? loaded : loaded.withTopK(topK);
        decider = noExplain ? decider.withoutReasons() : decider;
        decider = contributions ? decider.withContributions() : decider;
        return rejects == null ? decider : decider.withRejects();
    }

    /** The rows are held on the executors' disks, so that the book is read and decided once. */
    private Dataset<Row> split(Dataset<Row> rows, ParquetOutput decisions, ParquetOutput badRows) {
        String[] decisionColumns = Arrays.stream(rows.columns())
                .dropWhile(name -> !name.equals("band"))
                .filter(name -> !name.equals(DecisionRows.REJECT_CAUSE))
                .toArray(String[]::new);
        rows.persist(StorageLevel.DISK_ONLY());
        try {
            long rejected = badRows.write(
                            rows.where(col(DecisionRows.REJECT_CAUSE).isNotNull())
                                    .drop(decisionColumns))
                    .count();
            if (rejected > 0) {
                warn(rejected + (rejected == 1 ? " bad row" : " bad rows") + " went to " + rejects);
            }
            return decisions.write(
                    rows.where(col(DecisionRows.REJECT_CAUSE).isNull()).drop(DecisionRows.REJECT_CAUSE));
        } finally {
            rows.unpersist();
        }
    }

    private void warnOfUnseenCategories(Dataset<Row> written, long count) {
        written.select(explode(col(DecisionRows.UNSEEN)).as("name")).groupBy("name").count().collectAsList().stream()
                .map(tally -> "column " + Records.quote(tally.getString(0)) + ": " + tally.getLong(1) + " of " + count
                        + " rows had an unseen category, scored as missing; see the column " + DecisionRows.UNSEEN)
                .sorted()
                .forEach(this::warn);
    }

    private void warn(String message) {
        messages.println("warning: " + message);
    }
}
