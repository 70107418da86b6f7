package dev.compileml4j.cli;

import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.governance.Audit;
import dev.compileml4j.governance.Auditor;
import dev.compileml4j.runtime.Decider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Re-add a log of decisions, and name each line that differs.",
        customSynopsis = "compileml audit ARTIFACT --decisions FILE [--csv FILE] [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Prints JSON. Exit code 1 means that a line differs, or that the log is empty.",
            "",
            "Examples:",
            "  compileml audit decision.json --decisions log.jsonl",
            "  compileml audit decision.json --decisions log.jsonl.gz --csv book.csv"
        })
final class AuditCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact that made the decisions.")
    Path artifact;

    @Option(
            names = "--decisions",
            paramLabel = "FILE",
            required = true,
            description = "One JSON payload a line; - is standard input.")
    Path decisions;

    @Option(names = "--csv", paramLabel = "FILE", description = "The inputs, in the log's order, to decide again.")
    @Nullable
    Path csv;

    @Option(
            names = "--top-k",
            paramLabel = "K",
            description = "The reasons on each side that the log was written with. Default: the artifact's.")
    @Nullable
    Integer topK;

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        require(topK == null || topK >= 0, "--top-k cannot be negative");
        require(!decisions.equals(csv), "--decisions and --csv cannot be the same input");
        require(csv != null || !encoded.given, "--encoded needs --csv");
        Decider decider = Decider.load(artifact);
        Auditor auditor =
                Auditor.of(topK == null ? decider : decider.withTopK(topK)).naming(Flags::spell);
        Audit audit;
        try (OutputFile result = console.output(out.path, inputs())) {
            audit = (csv == null ? auditor : auditor.replaying(encoded.applyTo(tableOptions.source(csv))))
                    .auditToJson(decisions, result::write);
            result.commit();
        }
        audit.warnings().forEach(console::warning);
        console.note(String.format(
                Locale.ROOT,
                "%sdecisions audited: %,d; differences: %,d",
                audit.passed() ? "" : "error: ",
                audit.decisions(),
                audit.differing()));
        BrokenFeedNote.print(audit.brokenFeed(), console);
        return audit.passed() ? 0 : Failures.REFUSED;
    }
}
