package dev.compileml4j.cli;

import static dev.compileml4j.cli.Console.isStandardOutput;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.parquet.write.ParquetRenderer;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.ApprovedFile;
import dev.compileml4j.scoring.output.DecisionWriter;
import dev.compileml4j.scoring.output.Detail;
import dev.compileml4j.scoring.output.Format;
import dev.compileml4j.scoring.output.KeptColumn;
import dev.compileml4j.scoring.output.Renderer;
import dev.compileml4j.scoring.output.ScoreLog;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.TypedRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Decide one applicant or a whole table, with reasons.",
        customSynopsis = "compileml score ARTIFACT (--data FILE | --record JSON | --features \"V,V,...\") [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  compileml score decision.json --data book.csv --keep ID --out decisions.csv",
            "  compileml score decision.json --data book.parquet --keep ID --out decisions.parquet",
            "  compileml score decision.json --data book.csv.gz --format jsonl --contributions --out decisions.jsonl",
            "  compileml score decision.json --data book.csv --out decisions.csv --log decision-log.jsonl --id-col ID",
            "  compileml score decision.json --data book.csv --rejects bad-rows.csv --out decisions.csv",
            "  compileml score decision.json --record '{\"income\": 52000, \"age\": null, \"home\": \"rent\"}'",
            "  compileml score decision.json --features \"52000,,0.31,rent\""
        })
final class ScoreCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to run.")
    Path artifact;

    @Option(
            names = {"--data", "--csv"},
            paramLabel = "FILE",
            description = "A table with a header; - is standard input.")
    @Nullable
    Path data;

    @Mixin
    OneRowOptions oneRow = new OneRowOptions();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    ResultOption out = new ResultOption();

    @Option(
            names = "--format",
            paramLabel = "csv|jsonl|parquet",
            description =
                    "Default: as --out ends, if in .jsonl or .parquet. Otherwise csv for a table, and indented JSON"
                            + " for one record.")
    @Nullable
    String format;

    @Option(names = "--explain", description = "Give reasons. This is the default.")
    boolean explain;

    @Option(names = "--no-explain", description = "Give only the score, band, PD and any action.")
    boolean noExplain;

    @Option(names = "--contributions", description = "Also give every feature's impact.")
    boolean contributions;

    @Option(names = "--top-k", paramLabel = "K", description = "Reasons on each side. Default: the artifact's.")
    @Nullable
    Integer topK;

    @Mixin
    KeepOptions keep = new KeepOptions();

    @Mixin
    ScoreLogOptions logOptions = new ScoreLogOptions();

    @Mixin
    ShiftOption shift = new ShiftOption();

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores. The output is the same.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Mixin
    ApprovalOptions approvalOptions = new ApprovalOptions();

    @Override
    int run() throws IOException {
        Optional<TypedRow> row = oneRow.row(this, data != null, encoded.given);
        checkUsage();
        logOptions.checkUsage(this);
        Renderer.Layout layout = layout();
        ApprovedFile approved = ApprovedFile.load(artifact, approvalOptions.approval());
        Decider decider = Decider.of(approved.artifact());
        DecisionWriter writer = new DecisionWriter(topK == null ? decider : decider.withTopK(topK), layout, detail());
        try (OutputFile decisions = writesParquet()
                        ? console.parquetOutput(out.path, inputs())
                        : console.output(out.path, inputs());
                ScoreLog log = logOptions.open(approved, console)) {
            ScanSummary summary = row.map(one -> scoreRow(writer, one, decisions, log))
                    .orElseGet(() -> scoreTable(writer, Objects.requireNonNull(data), decisions, log));
            decisions.commit();
            report(summary);
            if (log != null) {
                logOptions.report(log, console);
            }
        }
        return 0;
    }

    private ScanSummary scoreRow(DecisionWriter writer, TypedRow row, OutputFile decisions, @Nullable ScoreLog log) {
        return log == null
                ? writer.writeRow(row, decisions)
                : writer.logAndWriteRow(row, decisions, log, Optional.ofNullable(logOptions.id));
    }

    private ScanSummary scoreTable(DecisionWriter writer, Path table, OutputFile decisions, @Nullable ScoreLog log) {
        // A progress line would land in the middle of decisions that go to the same terminal.
        @SuppressWarnings("SystemConsoleNull") // Where a JDK always has a console, only the progress line is lost.
        boolean showsProgress = !isStandardOutput(out.path) || System.console() == null;
        LongConsumer progress = showsProgress ? console::progressRows : written -> {};
        TableSource source = shift.applyTo(encoded.applyTo(tableOptions.source(table)));
        try (ScoredTable rows = ScoredTable.open(writer.decider(), source, threads)) {
            List<KeptColumn> kept = keep.in(rows.header());
            return log == null
                    ? writer.writeTable(rows, kept, decisions, progress)
                    : writer.logAndWriteTable(
                            rows, kept, decisions, progress, log, Optional.ofNullable(logOptions.idColumn));
        }
    }

    private void report(ScanSummary summary) {
        summary.notes().forEach(console::warning);
        if (data != null && !isStandardOutput(out.path)) {
            String noun = summary.rows() == 1 ? "row" : "rows";
            console.note(String.format(Locale.ROOT, "Scored %,d %s into %s", summary.rows(), noun, out.path));
        }
    }

    private void checkUsage() {
        require(!(explain && noExplain), "give either --explain or --no-explain");
        require(!(contributions && noExplain), "--contributions is part of the explanation: drop --no-explain");
        require(topK == null || topK >= 0, "--top-k cannot be negative");
        require(threads >= 1, "--threads must be at least 1");
        require(data != null || keep.names.isEmpty(), "--keep needs --data");
    }

    private boolean writesParquet() {
        return format != null
                ? format.equalsIgnoreCase("parquet")
                : out.path != null && OutputFile.isNamedParquet(out.path);
    }

    private Renderer.Layout layout() {
        if (writesParquet()) {
            require(!console.showsToAPerson(out.path), "Parquet is not text for a terminal: name a file with --out");
            return ParquetRenderer.layout();
        }
        if (format != null) {
            require(format.matches("(?i)csv|jsonl"), "--format is csv, jsonl or parquet, not '" + format + "'");
            return Format.valueOf(format.toUpperCase(Locale.ROOT));
        }
        if (out.path != null && out.path.toString().matches("(?i).*\\.jsonl(\\.gz)?")) {
            return Format.JSONL;
        }
        return data == null ? Format.JSON : Format.CSV;
    }

    private Detail detail() {
        if (noExplain) {
            return Detail.SCORE;
        }
        return contributions ? Detail.CONTRIBUTIONS : Detail.REASONS;
    }
}
