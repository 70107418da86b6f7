package dev.compileml4j.cli;

import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Report;
import dev.compileml4j.governance.ReportFinding;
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
        description = "Write one self-contained HTML report for a model risk committee.",
        customSynopsis = "compileml report ARTIFACT --data FILE --out FILE.html [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  compileml report decision.json --data holdout.csv --y-col DEFAULT --out report.html",
            "  compileml report decision.json --data 2024.csv --y-col DEFAULT --current 2025.csv \\",
            "      --group-col SEX --cutoff 500 --out report.html"
        })
final class ReportCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to report on.")
    Path artifact;

    @Option(
            names = {"--data", "--csv"},
            paramLabel = "FILE",
            required = true,
            description = "The rows to measure it on.")
    Path data;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Option(names = "--model", paramLabel = "FILE", description = "The source model. Adds the check of fidelity to it.")
    @Nullable
    Path model;

    @Mixin
    ModelReadingFlags modelReading = new ModelReadingFlags();

    @Option(names = "--current", paramLabel = "FILE", description = "A later table. Adds monitoring against --data.")
    @Nullable
    Path current;

    @Mixin
    SliceOptions slices = new SliceOptions();

    @Option(
            names = "--id-col",
            paramLabel = "COLUMN",
            description = "What names a customer in --data and --current. Adds migration between grades.")
    @Nullable
    String idColumn;

    @Option(
            names = "--group-col",
            paramLabel = "COLUMN",
            description = "The groups to compare. Default: the artifact's one prohibited column.")
    @Nullable
    String groupColumn;

    @Option(
            names = "--cutoff",
            paramLabel = "N",
            description = "The lowest latent_int that is declined. Default: the artifact's policy.")
    @Nullable
    Long cutoff;

    @Option(
            names = "--champion",
            paramLabel = "ARTIFACT",
            description = "The model in use. Adds the comparison with it.")
    @Nullable
    Path champion;

    @Option(names = "--champion-col", paramLabel = "COLUMN", description = "Or an incumbent's scores in the table.")
    @Nullable
    String championColumn;

    @Mixin
    IncumbentOptions incumbent = new IncumbentOptions();

    @Mixin
    FairLendingFlags lending = new FairLendingFlags();

    @Mixin
    LossOptions loss = new LossOptions();

    @Mixin
    DocumentationOptions documentation = new DocumentationOptions();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            description = "Where to write; - is standard output.")
    Path out;

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        require(loss.lossGivenDefault == null || loss.exposureColumn != null, "--lgd needs --exposure-col");
        require(slices.period == null || slices.periodColumn != null, "--period needs --period-col");
        require(evidence.badValue == null || evidence.outcomeColumn != null, "--bad-value needs --y-col");
        require(champion == null || championColumn == null, "give --champion or --champion-col, not both");
        require(
                championColumn != null || !incumbent.isGiven(),
                "--champion-higher and --champion-missing need --champion-col");
        require(idColumn == null || current != null, "--id-col needs --current");
        Artifact loaded = Artifact.load(artifact);
        require(
                groupColumn == null || cutoff != null || loaded.policy().isPresent(),
                "--group-col " + FairnessCommand.NEEDS_CUTOFF);
        Report.Builder builder = checked(() -> builder(loaded));
        if (champion != null) {
            builder.champion(Artifact.load(champion));
        }
        Report report = writeResult(out, builder::build, Report::toHtml);
        report.warnings().forEach(console::warning);
        long failed = report.validation().count(Check.Status.FAILED);
        if (failed > 0) {
            console.warning(failed + " of the validation checks failed; the report says why");
        }
        BrokenFeedNote.print(report.brokenFeed(), console);
        if (!Console.isStandardOutput(out)) {
            console.note("Wrote " + out + findings(report));
        }
        return 0;
    }

    private static String findings(Report report) {
        long toActOn = report.findings().stream()
                .filter(finding -> finding.severity() == ReportFinding.Severity.ACT)
                .count();
        return report.findings().isEmpty()
                ? ""
                : ". Findings: " + toActOn + " to act on, " + (report.findings().size() - toActOn) + " to review";
    }

    private Report.Builder builder(Artifact loaded) {
        Report.Builder builder = Report.builder(loaded, encoded.applyTo(tableOptions.source(data)))
                .naming(Flags::spell);
        evidence.passTo(builder);
        lending.passTo(builder);
        Optional.ofNullable(championColumn).ifPresent(builder::championColumn);
        incumbent.passTo(builder::championHigher, builder::championMissing);
        slices.passTo(builder::periodColumn, builder::period, builder::segmentColumn);
        documentation.passTo(builder);
        Optional.ofNullable(model).ifPresent(builder::model);
        builder.modelReading(modelReading.reading());
        Optional.ofNullable(current)
                .map(table -> tableOptions.source("current", table))
                .map(encoded::applyTo)
                .ifPresent(builder::current);
        Optional.ofNullable(idColumn).ifPresent(builder::idColumn);
        Optional.ofNullable(cutoff).ifPresent(builder::cutoff);
        Optional.ofNullable(groupColumn).ifPresent(builder::groups);
        loss.passTo(builder::exposureColumn, builder::lossGivenDefault);
        return builder;
    }
}
