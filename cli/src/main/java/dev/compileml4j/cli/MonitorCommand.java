package dev.compileml4j.cli;

import dev.compileml4j.governance.Drift;
import dev.compileml4j.governance.Monitor;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show how a population has shifted, and which features moved the score.",
        customSynopsis = "compileml monitor ARTIFACT --reference FILE --current FILE [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Prints JSON.",
            "",
            "Example:",
            "  compileml monitor decision.json --reference 2024.csv --current june.csv"
        })
final class MonitorCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact that scores both tables.")
    Path artifact;

    @Option(names = "--reference", required = true, paramLabel = "FILE", description = "The rows to compare with.")
    Path reference;

    @Option(names = "--current", required = true, paramLabel = "FILE", description = "The recent rows.")
    Path current;

    @Option(
            names = "--cutoff",
            paramLabel = "N",
            description =
                    "The lowest latent_int that is declined. Adds approval rates. Default: the artifact's policy.")
    @Nullable
    Long cutoff;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        Monitor monitor = checked(this::monitor);
        Drift drift = writeResult(
                out.path,
                () -> monitor.compare(
                        Artifact.load(artifact),
                        encoded.applyTo(tableOptions.source(reference)),
                        encoded.applyTo(tableOptions.source(current))),
                Drift::toJson);
        drift.warnings().forEach(console::warning);
        BrokenFeedNote.print(drift.brokenFeed(), console);
        return 0;
    }

    private Monitor monitor() {
        Monitor.Builder builder = Monitor.builder().naming(Flags::spell);
        evidence.passTo(builder);
        Optional.ofNullable(cutoff).ifPresent(builder::cutoff);
        return builder.build();
    }
}
