package dev.compileml4j.spark;

import static org.apache.spark.sql.functions.col;

import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.scoring.output.Detail;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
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
final class ScoreJobCommand implements Callable<Integer> {
    private final Supplier<SparkSession> session;
    private final PrintWriter messages;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "ARTIFACT", description = "The decision artifact.")
    String artifact;

    @Option(names = "--parquet", paramLabel = "PATH", description = "As --data, for what must be Parquet.")
    @Nullable
    String parquet;

    @Option(
            names = {"--data", "--csv"},
            paramLabel = "PATH",
            description = "A file, folder or pattern of Parquet, CSV or JSON Lines. Each text file is one task.")
    @Nullable
    String data;

    @Option(names = "--out", required = true, paramLabel = "FOLDER", description = "It must not exist yet.")
    String out;

    @Option(
            names = "--rejects",
            paramLabel = "FOLDER",
            description = "Write bad rows here with their cause, and go on.")
    @Nullable
    String rejects;

    @Option(names = "--no-explain", description = "Give only the score, band, PD and any action.")
    boolean noExplain;

    @Option(names = "--contributions", description = "Also give every feature's impact.")
    boolean contributions;

    @Option(names = "--top-k", paramLabel = "K", description = "Reasons on each side. Default: the artifact's.")
    @Nullable
    Integer topK;

    @Option(names = "--encoded", description = "The values are the artifact's numeric features, and not records.")
    boolean encoded;

    @Option(
            names = "--accept-shift",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns that may be mostly empty, unmatched or out of range, unlike training.")
    List<String> acceptedShift = new ArrayList<>();

    @Mixin
    JobTableOptions tableOptions = new JobTableOptions();

    @Mixin
    JobApprovalOptions approvalOptions = new JobApprovalOptions();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    ScoreJobCommand(Supplier<SparkSession> session, PrintWriter messages) {
        this.session = session;
        this.messages = messages;
    }

    /** Returns the exit code. The session is not asked for until the arguments are known to be sound. */
    static int run(Supplier<SparkSession> session, PrintWriter messages, String... args) {
        return new CommandLine(new ScoreJobCommand(session, messages))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setErr(messages)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    usersFaults(failure).forEach(fault -> messages.println("error: " + fault));
                    return 1;
                })
                .execute(args);
    }

    /** Spark wraps what a task throws, several times over. A failure that is not the user's keeps its trace. */
    private static List<String> usersFaults(Exception failure) throws Exception {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof TableException refusal) {
                return refusal.problems().stream().map(MessageStyle::withFlags).toList();
            }
            if (cause instanceof ArtifactException) {
                return List.of(String.valueOf(cause.getMessage()));
            }
        }
        if (failure instanceof IOException || failure instanceof AnalysisException) {
            return List.of(String.valueOf(failure.getMessage()));
        }
        throw failure;
    }

    @Override
    public Integer call() throws IOException {
        checkUsage();
        Approval approval = approval();
        SparkSession spark = session.get();
        Configuration hadoop = spark.sparkContext().hadoopConfiguration();
        TaskSettings settings =
                settings(SparkDecider.load(spark, artifact, approval).settings());
        try (ParquetOutput decisions = new ParquetOutput(out, hadoop);
                ParquetOutput badRows = rejects == null ? null : new ParquetOutput(rejects, hadoop)) {
            SourceTable table = data == null || CsvFiles.startsWithParquet(data, hadoop)
                    ? ParquetFiles.read(spark, settings, book())
                    : new CsvFiles(spark, settings, tableOptions, data);
            FeedScan scan = table.scan();
            long written = badRows == null
                    ? decisions.write(table.decide())
                    : split(settings, table.decide(), decisions, badRows);
            if (written != scan.rows()) {
                throw new TableException(SparkCode.TABLE_CHANGED
                        .of("changed while the job ran: " + scan.rows() + " rows were checked, but " + written
                                + " were decided. Run the job again once nothing is writing there")
                        .inFile(settings.style().table()));
            }
            // The decisions come last, so that they are never in place without the rows that they leave out.
            if (badRows != null) {
                badRows.commit();
            }
            decisions.commit();
            report(scan);
        }
        return 0;
    }

    private String book() {
        return Objects.requireNonNullElse(data, parquet);
    }

    private void report(FeedScan scan) {
        scan.warnings().forEach(warning -> messages.println("warning: " + MessageStyle.withFlags(warning)));
        if (scan.rejected() > 0) {
            messages.println("The rejected rows are in " + rejects + ", each with its cause");
        }
        messages.println("Scored " + scan.rows() + (scan.rows() == 1 ? " row" : " rows") + " into " + out);
    }

    private void checkUsage() {
        require((data == null) != (parquet == null), "give either --data or --parquet");
        require(
                data != null || !tableOptions.needsCsv(),
                "--encoding, --delimiter, --empty-rows and --names are for text, which --data names");
        require(!noExplain || (!contributions && topK == null), "--no-explain rules out --contributions and --top-k");
        require(topK == null || topK >= 0, "--top-k cannot be negative");
        try {
            tableOptions.source("");
            String decisions = new Path(out) + "/";
            if (rejects != null) {
                String badRows = new Path(rejects) + "/";
                require(
                        !badRows.startsWith(decisions) && !decisions.startsWith(badRows),
                        "--out and --rejects need separate folders, neither inside the other");
            }
        } catch (SettingException | TableException e) {
            throw new ParameterException(
                    spec.commandLine(), MessageStyle.withFlags(e.problems().get(0)), e);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private Approval approval() throws IOException {
        try {
            return approvalOptions.approval();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }

    private TaskSettings settings(TaskSettings defaults) {
        DecimalMark mark = tableOptions.source("").decimalMark().orElse(null);
        InputRules rules = new InputRules(encoded, rejects != null, acceptedShift, mark, tableOptions.dash);
        Detail explained = contributions ? Detail.CONTRIBUTIONS : Detail.REASONS;
        int reasons = Objects.requireNonNullElse(topK, defaults.topK());
        MessageStyle style = new MessageStyle(book(), true);
        return new TaskSettings(defaults.artifact(), noExplain ? Detail.SCORE : explained, reasons, rules, style);
    }

    /** Returns the number of decisions. The rows are held on the executors' disks, so that each is decided once. */
    private static long split(
            TaskSettings settings, Dataset<Row> rows, ParquetOutput decisions, ParquetOutput badRows) {
        String[] decisionColumns = new DecisionRows(settings).decisionNames().toArray(String[]::new);
        rows.persist(StorageLevel.DISK_ONLY());
        try {
            badRows.write(rows.where(col(DecisionRows.REJECT_CAUSE).isNotNull()).drop(decisionColumns));
            return decisions.write(
                    rows.where(col(DecisionRows.REJECT_CAUSE).isNull()).drop(DecisionRows.REJECT_CAUSE));
        } finally {
            rows.unpersist();
        }
    }
}
