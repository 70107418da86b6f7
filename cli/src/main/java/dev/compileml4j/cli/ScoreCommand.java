package dev.compileml4j.cli;

import static dev.compileml4j.cli.Console.isStandardOutput;

import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.ScoredTable;
import dev.compileml4j.scoring.Tally;
import dev.compileml4j.scoring.output.DecisionWriter;
import dev.compileml4j.scoring.output.Detail;
import dev.compileml4j.scoring.output.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Decide one applicant or a whole table, with reasons.",
        customSynopsis = "compileml score ARTIFACT (--features \"V,V,...\" | --csv FILE) [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  compileml score decision.json --csv book.csv --keep ID --out decisions.csv",
            "  compileml score decision.json --csv book.csv.gz --format jsonl --contributions --out log.jsonl",
            "  compileml score decision.json --csv book.csv --rejects bad-rows.csv --out decisions.csv",
            "  compileml score decision.json --features \"52000,,0.31,rent\""
        })
final class ScoreCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to run.")
    Path artifact;

    @Option(
            names = "--features",
            paramLabel = "V,V,...",
            description = "One row: the artifact's features in order, or its source columns. Leave a missing value"
                    + " empty. A text category may be given as its label.")
    @Nullable
    String features;

    @Option(names = "--csv", paramLabel = "FILE", description = "A table with a header; - is standard input.")
    @Nullable
    Path csv;

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write. Default: standard output.")
    @Nullable
    Path out;

    @Option(
            names = "--format",
            paramLabel = "csv|jsonl",
            description = "Default: csv for a table (jsonl if --out ends in .jsonl), and indented JSON for --features.")
    @Nullable
    String format;

    @Option(names = "--explain", description = "Give reasons. This is the default.")
    boolean explain;

    @Option(names = "--no-explain", description = "Give only the score, band and PD.")
    boolean noExplain;

    @Option(names = "--contributions", description = "Also give every feature's impact.")
    boolean contributions;

    @Option(names = "--top-k", paramLabel = "K", description = "Reasons on each side. Default: the artifact's.")
    @Nullable
    Integer topK;

    @Option(
            names = "--keep",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns to copy beside each decision, such as an identifier.")
    List<String> keep = new ArrayList<>();

    @Option(
            names = "--rejects",
            paramLabel = "FILE",
            description = "Write bad rows here with their cause, and go on. Otherwise the first one stops the run.")
    @Nullable
    Path rejects;

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores. The output is the same.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    TableOptions tableOptions = new TableOptions();

    ScoreCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        checkUsage();
        Format layout = layout();
        Decider decider = Decider.load(artifact);
        DecisionWriter writer = new DecisionWriter(topK == null ? decider : decider.withTopK(topK), layout, detail());
        try (OutputFile decisions = console.output(out, filesBesides(rejects))) {
            Tally tally = csv == null
                    ? writer.writeRow("--features", Objects.requireNonNull(features), decisions)
                    : scoreTable(writer, csv, decisions);
            report(tally);
        }
        return 0;
    }

    private Tally scoreTable(DecisionWriter writer, Path table, OutputFile decisions) {
        // A progress line would land in the middle of decisions that go to the same terminal.
        @SuppressWarnings("SystemConsoleNull") // Where a JDK always has a console, only the progress line is lost.
        boolean showsProgress = !isStandardOutput(out) || System.console() == null;
        try (OutputFile badRows = rejects == null ? null : console.output(rejects, filesBesides(out));
                ScoredTable rows = ScoredTable.open(writer.decider(), tableOptions.source(table), threads)) {
            return writer.writeTable(rows, keep, decisions, badRows, written -> {
                if (showsProgress) {
                    console.progressRows(written);
                }
            });
        }
    }

    private void report(Tally tally) {
        tally.notes().forEach(console::warn);
        if (tally.rejected() > 0) {
            console.warn(String.format(
                    Locale.ROOT,
                    "rejected %d of %d rows; they are in %s, each with its cause",
                    tally.rejected(),
                    tally.rejected() + tally.rows(),
                    rejects));
        }
        if (csv != null && !isStandardOutput(out)) {
            console.note(String.format(
                    Locale.ROOT, "Scored %,d %s into %s", tally.rows(), tally.rows() == 1 ? "row" : "rows", out));
        }
    }

    private void checkUsage() {
        Usage.require(spec, (features == null) != (csv == null), "give either --csv FILE or --features \"V,V,...\"");
        Usage.require(spec, !(explain && noExplain), "give either --explain or --no-explain");
        Usage.require(
                spec, !(contributions && noExplain), "--contributions is part of the explanation: drop --no-explain");
        Usage.require(spec, topK == null || topK >= 0, "--top-k cannot be negative");
        Usage.require(spec, threads >= 1, "--threads must be at least 1");
        Usage.require(spec, csv != null || (keep.isEmpty() && rejects == null), "--keep and --rejects need --csv");
        Usage.require(
                spec,
                rejects == null || !isStandardOutput(rejects) || !isStandardOutput(out),
                "--rejects and the decisions cannot both go to standard output");
    }

    private Format layout() {
        if (format != null) {
            Usage.require(spec, format.matches("(?i)csv|jsonl"), "--format is csv or jsonl, not '" + format + "'");
            return Format.valueOf(format.toUpperCase(Locale.ROOT));
        }
        if (out != null && out.toString().matches("(?i).*\\.jsonl(\\.gz)?")) {
            return Format.JSONL;
        }
        return csv == null ? Format.JSON : Format.CSV;
    }

    private Detail detail() {
        if (noExplain) {
            return Detail.SCORE;
        }
        return contributions ? Detail.CONTRIBUTIONS : Detail.REASONS;
    }

    /** The files that an output must not replace: the inputs, and the other output. */
    private List<Path> filesBesides(@Nullable Path otherOutput) {
        return Stream.of(artifact, csv, isStandardOutput(otherOutput) ? null : otherOutput)
                .filter(Objects::nonNull)
                .toList();
    }
}
