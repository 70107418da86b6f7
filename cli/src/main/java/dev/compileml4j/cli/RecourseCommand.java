package dev.compileml4j.cli;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.governance.recourse.RecourseFinder;
import dev.compileml4j.governance.recourse.RecourseRequest;
import dev.compileml4j.governance.recourse.RecourseWriter;
import dev.compileml4j.governance.recourse.SearchStatus;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.TypedRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Find the smallest change to each record that would have been approved.",
        customSynopsis = "compileml recourse ARTIFACT (--data FILE | --record JSON) --change A,B [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Fewest columns come first, then the least distance in each column's training spread. An answer says"
                    + " what the model would have decided. It is neither advice nor a promise.",
            "",
            "Examples:",
            "  compileml recourse decision.json --data book.csv --change income:up,debt:down --keep ID",
            "  compileml recourse decision.json --data book.csv --change income:up,housing --band G05 \\",
            "      --limit income=..90000 --step income=500 --allow housing=own,rent --format text"
        })
final class RecourseCommand extends Subcommand {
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
    ChangeOptions change = new ChangeOptions();

    @Mixin
    ResultOption out = new ResultOption();

    @Option(names = "--format", paramLabel = "jsonl|text", description = "Default: jsonl, one line for each row.")
    String format = "jsonl";

    @Mixin
    KeepOptions keep = new KeepOptions();

    @Mixin
    ShiftOption shift = new ShiftOption();

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores. The output is the same.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        Optional<TypedRow> row = oneRow.row(this, data != null, false);
        require(format.matches("(?i)jsonl|text"), "--format is jsonl or text, not '" + format + "'");
        require(data != null || keep.names.isEmpty(), "--keep needs --data");
        RecourseRequest request = checked(() -> change.request(this::source));
        request.threads(threads);
        Optional<TableSource> table = Optional.ofNullable(data).map(this::source);
        try (OutputFile answers = console.output(out.path, inputs())) {
            RecourseFinder finder = new RecourseFinder(Artifact.load(artifact), request, table);
            finder.warnings().forEach(console::warning);
            RecourseWriter writer = new RecourseWriter(finder, format.equalsIgnoreCase("text"));
            ScanSummary summary = row.map(one -> writer.writeRow(one, answers::write))
                    .orElseGet(() -> search(finder, writer, table.orElseThrow(), answers));
            answers.commit();
            report(summary, writer);
        }
        return 0;
    }

    private TableSource source(Path table) {
        return shift.applyTo(tableOptions.source(table));
    }

    private ScanSummary search(RecourseFinder finder, RecourseWriter writer, TableSource table, OutputFile answers) {
        try (ScoredTable rows = finder.open(table)) {
            // A progress line would land in the middle of answers that go to the same terminal.
            LongConsumer progress = Console.isStandardOutput(out.path) ? done -> {} : console::progressRows;
            return writer.writeTable(rows, keep.in(rows.header()), answers::write, progress);
        }
    }

    private void report(ScanSummary summary, RecourseWriter writer) {
        summary.notes().forEach(console::warning);
        long unproven = writer.count(SearchStatus.FOUND_UNPROVEN);
        long unknown = writer.count(SearchStatus.LIMIT);
        if (unproven + unknown > 0) {
            console.warning(String.format(
                    Locale.ROOT,
                    "The search hit its limit in %,d of %,d rows. Raise --search-limit, or name fewer columns in --change.",
                    unproven + unknown,
                    summary.rows()));
        }
        if (data != null && !Console.isStandardOutput(out.path)) {
            console.note(String.format(
                    Locale.ROOT,
                    "Wrote %s: %,d already there, %,d with a change, %,d with none, %,d not known",
                    out.path,
                    writer.count(SearchStatus.ALREADY_THERE),
                    writer.count(SearchStatus.FOUND) + unproven,
                    writer.count(SearchStatus.NONE),
                    unknown));
        }
    }
}
