package dev.compileml4j.cli;

import dev.compileml4j.governance.Fairness;
import dev.compileml4j.governance.GroupComparison;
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
        description = "Compare groups at a cutoff. This is evidence, not a certificate.",
        customSynopsis = "compileml fairness ARTIFACT --csv FILE [--cutoff N] [--group-col COLUMN] [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Prints JSON.",
            "",
            "Example:",
            "  compileml fairness decision.json --csv loans.csv --group-col sex --cutoff 500 --y-col default"
        })
final class FairnessCommand extends Subcommand {
    static final String NEEDS_CUTOFF =
            "needs a cutoff. Give one with --cutoff N, or seal one into the artifact with compileml policy";

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact that scores the table.")
    Path artifact;

    @Option(names = "--csv", required = true, paramLabel = "FILE", description = "The applicants.")
    Path csv;

    @Option(
            names = "--group-col",
            paramLabel = "COLUMN",
            description = "Each row's group. Default: the artifact's one prohibited column.")
    @Nullable
    String groupColumn;

    @Option(
            names = "--cutoff",
            paramLabel = "N",
            description = "A latent_int under N is approved; N and above is declined. Default: the artifact's policy.")
    @Nullable
    Long cutoff;

    @Option(
            names = "--reference-group",
            paramLabel = "NAME",
            description = "The group to compare with. Default: the most approved, leaving out very small ones.")
    @Nullable
    String referenceGroup;

    @Option(
            names = "--near",
            paramLabel = "POINTS",
            description = "How far to each side of the cutoff counts as near it. Default: 2%% of the scale.")
    @Nullable
    Long nearPoints;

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
        Artifact loaded = Artifact.load(artifact);
        require(cutoff != null || loaded.policy().isPresent(), "fairness " + NEEDS_CUTOFF);
        String column = groupColumn == null ? DefaultGroup.of(loaded, this) : groupColumn;
        Fairness fairness = checked(() -> fairness(column));
        GroupComparison comparison = writeResult(
                out.path,
                () -> fairness.compare(loaded, encoded.applyTo(tableOptions.source(csv))),
                GroupComparison::toJson);
        comparison.warnings().forEach(console::warning);
        BrokenFeedNote.print(comparison.brokenFeed(), console);
        return 0;
    }

    private Fairness fairness(String column) {
        Fairness.Builder builder = Fairness.builder(column).naming(Flags::spell);
        evidence.passTo(builder);
        Optional.ofNullable(cutoff).ifPresent(builder::cutoff);
        Optional.ofNullable(referenceGroup).ifPresent(builder::referenceGroup);
        Optional.ofNullable(nearPoints).ifPresent(builder::nearPoints);
        return builder.build();
    }
}
