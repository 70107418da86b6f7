package dev.compileml4j.cli;

import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.governance.Drift;
import dev.compileml4j.governance.Monitor;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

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
final class MonitorCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact that scores both tables.")
    Path artifact;

    @Option(names = "--reference", required = true, paramLabel = "FILE", description = "The rows to compare with.")
    Path reference;

    @Option(names = "--current", required = true, paramLabel = "FILE", description = "The recent rows.")
    Path current;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions();

    MonitorCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Monitor monitor = Usage.checked(spec, this::monitor);
        try (OutputFile result = out.open(console, artifact, reference, current)) {
            Drift drift = monitor.compare(
                    Artifact.load(artifact),
                    encoded.applyTo(tableOptions.source(reference)),
                    encoded.applyTo(tableOptions.source(current)));

            result.write(drift.toJson());
            result.commit();
            drift.warnings().forEach(console::warn);
            BrokenFeedNote.print(drift.brokenFeed(), console);
        }
        return 0;
    }

    private Monitor monitor() {
        Monitor.Builder builder = Monitor.builder().naming(Flags::spell);
        evidence.passTo(builder::outcomeColumn, builder::badValue, builder::threads);
        return builder.build();
    }
}
