package dev.compileml4j.cli;

import dev.compileml4j.governance.CutoffTable;
import dev.compileml4j.governance.Cutoffs;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show the approval rate, bad rate and loss at each cutoff.",
        customSynopsis = "compileml cutoffs ARTIFACT --data FILE [--y-col COLUMN] [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "A cutoff is the lowest latent_int that is declined. compileml policy seals the one you choose.",
            "",
            "Examples:",
            "  compileml cutoffs decision.json --data holdout.csv --y-col status --format text",
            "  compileml cutoffs decision.json --data holdout.csv --exposure-col amount --lgd 0.45"
        })
final class CutoffsCommand extends Subcommand {
    enum Format {
        JSON,
        CSV,
        TEXT
    }

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact that scores the table.")
    Path artifact;

    @Option(
            names = {"--data", "--csv"},
            required = true,
            paramLabel = "FILE",
            description = "The applicants.")
    Path data;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Mixin
    LossOptions loss = new LossOptions();

    @Option(
            names = "--format",
            paramLabel = "json|csv|text",
            description =
                    "Default: text on a terminal, and otherwise JSON. Text is short: the bands, and every 5%% of approval.")
    @Nullable
    Format format;

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        Cutoffs cutoffs = checked(this::cutoffs);
        CutoffTable table = writeResult(
                out.path,
                () -> cutoffs.measure(Artifact.load(artifact), encoded.applyTo(tableOptions.source(data))),
                this::render);
        if (format == Format.CSV) {
            // The other forms have room for these themselves.
            table.notes().forEach(console::note);
        }
        table.warnings().forEach(console::warning);
        BrokenFeedNote.print(table.brokenFeed(), console);
        return 0;
    }

    private Cutoffs cutoffs() {
        Cutoffs.Builder builder = Cutoffs.builder().naming(Flags::spell);
        evidence.passTo(builder);
        loss.passTo(builder::exposureColumn, builder::lossGivenDefault);
        return builder.build();
    }

    private String render(CutoffTable table) {
        return switch (Objects.requireNonNullElse(
                format, console.showsToAPerson(out.path) ? Format.TEXT : Format.JSON)) {
            case JSON -> table.toJson();
            case CSV -> table.toCsv();
            case TEXT -> table.toText();
        };
    }
}
