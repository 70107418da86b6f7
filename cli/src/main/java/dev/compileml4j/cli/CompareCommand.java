package dev.compileml4j.cli;

import dev.compileml4j.governance.Comparer;
import dev.compileml4j.governance.ModelComparison;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Compare a challenger with its champion, on a table or bin by bin.",
        customSynopsis = {
            "compileml compare OLD NEW [--data FILE [--y-col COLUMN]] [OPTIONS]",
            "       compileml compare NEW --champion-col COLUMN --data FILE [--y-col COLUMN] [OPTIONS]"
        },
        sortOptions = false,
        footer = {
            "",
            "Without --data, it shows what changed, and proves how far any applicant's log-odds can move.",
            "With it, it adds each Gini, band migration, and swap sets at an equal approval rate.",
            "",
            "Examples:",
            "  compileml compare live.json edited.json",
            "  compileml compare live.json new.json --data holdout.csv --y-col status --segment-col channel",
            "  compileml compare new.json --champion-col bureau_score --data holdout.csv --y-col status"
        })
final class CompareCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "OLD", description = "The champion. Leave it out with --champion-col.")
    Path first;

    @Parameters(index = "1", arity = "0..1", paramLabel = "NEW", description = "The challenger.")
    @Nullable
    Path second;

    @Option(
            names = {"--data", "--csv"},
            paramLabel = "FILE",
            description = "The applicants, with the inputs of both.")
    @Nullable
    Path data;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Option(names = "--champion-col", paramLabel = "COLUMN", description = "An incumbent's scores, in place of OLD.")
    @Nullable
    String championColumn;

    @Mixin
    IncumbentOptions incumbent = new IncumbentOptions();

    @Option(
            names = "--segment-col",
            paramLabel = "COLUMN",
            description = "Also compare the Ginis for each of its values.")
    @Nullable
    String segmentColumn;

    @Option(
            names = "--approval-rate",
            paramLabel = "SHARE",
            converter = PolicyCommand.ShareOrPercent.class,
            description = "For the swap sets. Default: that of OLD's policy, or of NEW's, or else 80%%.")
    @Nullable
    Double approvalRate;

    @Option(
            names = "--cutoff",
            paramLabel = "SCORE",
            description =
                    "Or the champion's lowest declined latent_int or score. Where higher is safer, its lowest approved score.")
    @Nullable
    Double cutoff;

    @Mixin
    ReadableOption format = new ReadableOption();

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        require(
                second != null || championColumn != null,
                "give two artifacts, OLD and NEW, or one with --champion-col");
        require(
                second == null || championColumn == null,
                "--champion-col takes the place of OLD: give only one artifact");
        if (data == null) {
            for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
                require(
                        List.of("--format", "--out").contains(option.longestName()),
                        option.longestName() + " needs --data");
            }
        }
        ModelComparison result = writeResult(
                out.path,
                this::compare,
                format.wantsText(console, out.path) ? ModelComparison::toText : ModelComparison::toJson);
        result.warnings().forEach(console::warning);
        BrokenFeedNote.print(result.brokenFeed(), console);
        return 0;
    }

    private ModelComparison compare() throws IOException {
        Artifact challenger = Artifact.load(Objects.requireNonNullElse(second, first));
        if (data == null) {
            return Comparer.changes(Artifact.load(first), challenger);
        }
        Comparer.Builder builder = championColumn == null
                ? Comparer.against(Artifact.load(first))
                : Comparer.againstColumn(championColumn);
        return checked(() -> comparer(builder)).compare(challenger, tableOptions.source(data));
    }

    private Comparer comparer(Comparer.Builder builder) {
        evidence.passTo(builder.naming(Flags::spell));
        incumbent.passTo(builder::championHigher, builder::championMissing);
        Optional.ofNullable(segmentColumn).ifPresent(builder::segmentColumn);
        Optional.ofNullable(approvalRate).ifPresent(builder::approvalRate);
        Optional.ofNullable(cutoff).ifPresent(builder::cutoff);
        return builder.build();
    }
}
