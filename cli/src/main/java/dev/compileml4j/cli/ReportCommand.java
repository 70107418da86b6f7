package dev.compileml4j.cli;

import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Report;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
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
        description = "Write one self-contained HTML report for a model risk committee.",
        customSynopsis = "compileml report ARTIFACT --csv FILE --out FILE.html [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  compileml report decision.json --csv holdout.csv --y-col DEFAULT --out report.html",
            "  compileml report decision.json --csv 2024.csv --y-col DEFAULT --current 2025.csv \\",
            "      --group-col SEX --cutoff 500 --out report.html"
        })
final class ReportCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to report on.")
    Path artifact;

    @Option(names = "--csv", paramLabel = "FILE", required = true, description = "The rows to measure it on.")
    Path csv;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Option(names = "--model", paramLabel = "FILE", description = "The source model. Adds the check of fidelity to it.")
    @Nullable
    Path model;

    @Option(names = "--current", paramLabel = "FILE", description = "A later table. Adds monitoring against --csv.")
    @Nullable
    Path current;

    @Option(names = "--group-col", paramLabel = "COLUMN", description = "The groups to compare. Adds fairness.")
    @Nullable
    String groupColumn;

    @Option(names = "--cutoff", paramLabel = "N", description = "With --group-col: the lowest score that is declined.")
    @Nullable
    Long cutoff;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            description = "Where to write; - is standard output.")
    Path out;

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions();

    ReportCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Usage.require(spec, (groupColumn == null) == (cutoff == null), "--group-col and --cutoff go together");
        Usage.require(spec, evidence.badValue == null || evidence.outcomeColumn != null, "--bad-value needs --y-col");
        Artifact loaded = Artifact.load(artifact);
        Report.Builder inputs = Usage.checked(spec, () -> inputs(loaded));
        // The output is claimed first, so that a wrong path is refused before the long part.
        try (OutputFile file = console.output(
                out,
                Stream.of(artifact, csv, current, model)
                        .filter(Objects::nonNull)
                        .toList())) {
            Report report = inputs.build();
            file.write(report.toHtml());
            file.commit();
            report.warnings().forEach(console::warn);
            long failed = report.validation().count(Check.Status.FAILED);
            if (failed > 0) {
                console.warn(failed + " of the validation checks failed; the report says why");
            }
            BrokenFeedNote.print(report.brokenFeed(), console);
        }
        if (!Console.isStandardOutput(out)) {
            console.note("Wrote " + out);
        }
        return 0;
    }

    private Report.Builder inputs(Artifact loaded) {
        Report.Builder builder = Report.builder(loaded, encoded.applyTo(tableOptions.source(csv)))
                .naming(Flags::spell);
        evidence.passTo(builder::outcomeColumn, builder::badValue, builder::threads);
        Optional.ofNullable(model).ifPresent(builder::model);
        Optional.ofNullable(current)
                .map(tableOptions::source)
                .map(encoded::applyTo)
                .ifPresent(builder::current);
        if (groupColumn != null && cutoff != null) {
            builder.groups(groupColumn, cutoff);
        }
        return builder;
    }
}
