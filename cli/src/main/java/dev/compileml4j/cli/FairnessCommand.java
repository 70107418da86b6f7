package dev.compileml4j.cli;

import dev.compileml4j.governance.AgeRule;
import dev.compileml4j.governance.Fairness;
import dev.compileml4j.governance.GroupComparison;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Compare groups, screen for proxies and check the age-62 rule.",
        customSynopsis = {
            "compileml fairness ARTIFACT --data FILE [--cutoff N] [--group-col COLUMN] [OPTIONS]",
            "       compileml fairness ARTIFACT [--age-col COLUMN]"
        },
        sortOptions = false,
        footer = {
            "",
            "Without --data, it proves or refutes the age-62 rule. This is evidence, not a certificate.",
            "",
            "Examples:",
            "  compileml fairness decision.json --data loans.csv --group-col sex --cutoff 500 --y-col default",
            "  compileml fairness decision.json --data loans.csv --group-col age --group-cuts 25,62",
            "  compileml fairness decision.json --age-col age"
        })
final class FairnessCommand extends Subcommand {
    static final String NEEDS_CUTOFF =
            "needs a cutoff. Give one with --cutoff N, or seal one into the artifact with compileml policy";

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact that scores the table.")
    Path artifact;

    @Option(
            names = {"--data", "--csv"},
            paramLabel = "FILE",
            description = "The applicants.")
    @Nullable
    Path data;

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
            description =
                    "The group to compare with, or a number in its range. Default: the most approved of some size.")
    @Nullable
    String referenceGroup;

    @Option(
            names = "--near",
            paramLabel = "POINTS",
            description = "How far to each side of the cutoff counts as near it. Default: 2%% of the scale.")
    @Nullable
    Long nearPoints;

    @Mixin
    FairLendingFlags lending = new FairLendingFlags();

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Mixin
    ReadableOption format = new ReadableOption();

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        Artifact loaded = Artifact.load(artifact);
        return data == null ? checkAgeRule(loaded) : compareGroups(loaded, data);
    }

    private int checkAgeRule(Artifact loaded) throws IOException {
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            require(
                    List.of("--age-col", "--least-age", "--format", "--out").contains(option.longestName()),
                    option.longestName() + " needs --data");
        }
        Optional<String> column = Optional.ofNullable(lending.ageColumn).or(() -> AgeRule.ageColumn(loaded));
        require(column.isPresent(), "Give a table with --data, or name the column for the age-62 rule with --age-col");
        Integer leastAge = lending.leastAge;
        writeResult(
                out.path,
                () -> checked(() -> leastAge == null
                        ? AgeRule.check(loaded, column.orElseThrow())
                        : AgeRule.check(loaded, column.orElseThrow(), leastAge)),
                format.wantsText(console, out.path) ? AgeRule::toText : AgeRule::toJson);
        return 0;
    }

    private int compareGroups(Artifact loaded, Path table) throws IOException {
        require(cutoff != null || loaded.policy().isPresent(), "fairness " + NEEDS_CUTOFF);
        String column = groupColumn == null ? DefaultGroup.of(loaded, this) : groupColumn;
        Fairness fairness = checked(() -> fairness(column));
        GroupComparison comparison = writeResult(
                out.path,
                () -> fairness.compare(loaded, encoded.applyTo(tableOptions.source(table))),
                format.wantsText(console, out.path) ? GroupComparison::toText : GroupComparison::toJson);
        comparison.warnings().forEach(console::warning);
        BrokenFeedNote.print(comparison.brokenFeed(), console);
        return 0;
    }

    private Fairness fairness(String column) {
        Fairness.Builder builder = Fairness.builder(column).naming(Flags::spell);
        evidence.passTo(builder);
        lending.passTo(builder);
        Optional.ofNullable(cutoff).ifPresent(builder::cutoff);
        Optional.ofNullable(referenceGroup).ifPresent(builder::referenceGroup);
        Optional.ofNullable(nearPoints).ifPresent(builder::nearPoints);
        return builder.build();
    }
}
