package dev.compileml4j.cli;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.AlertLimit;
import dev.compileml4j.governance.Drift;
import dev.compileml4j.governance.Monitor;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show how the population and the model's performance have moved, by period and segment.",
        customSynopsis = "compileml monitor ARTIFACT (--current FILE | --decisions LOG) [--reference FILE] [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "An alert is a change that is past its limit, and beyond chance after allowing for the number of",
            "periods, segments and features. A broken feed is one too.",
            "",
            "Examples:",
            "  compileml monitor decision.json --reference 2024.csv --current june.csv",
            "  compileml monitor decision.json --current 2025.csv --y-col default --period-col applied_on \\",
            "      --segment-col channel --fail-on-alert"
        })
final class MonitorCommand extends Subcommand {
    private static final String DEFAULT = " Default: ${DEFAULT-VALUE}.";
    private static final Pattern LOG_NAME = Pattern.compile("(?i).*\\.(jsonl|ndjson)(\\.gz)?");

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact that scores the rows.")
    Path artifact;

    @Option(
            names = "--reference",
            paramLabel = "FILE",
            description = "The rows to compare with. Default: the artifact's record of its training rows.")
    @Nullable
    Path reference;

    @Option(names = "--current", paramLabel = "FILE", description = "The recent rows.")
    @Nullable
    Path current;

    @Option(
            names = "--decisions",
            paramLabel = "LOG",
            description = "Or a decision log. Its columns are those that were logged, and time.")
    @Nullable
    Path decisions;

    @Option(names = "--shadow", description = "Take the log's lines that the artifact decided as a challenger.")
    boolean shadow;

    @Mixin
    SliceOptions slices = new SliceOptions();

    @Option(
            names = "--cutoff",
            paramLabel = "N",
            description =
                    "The lowest latent_int that is declined. Adds approval rates. Default: the artifact's policy.")
    @Nullable
    Long cutoff;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Option(names = "--fail-on-alert", description = "Exit with 1 if there is an alert.")
    boolean failOnAlert;

    @Option(names = "--significance", paramLabel = "X", description = "The chance of any false alert." + DEFAULT)
    double significance = AlertLimit.SIGNIFICANCE.defaultValue();

    @Option(names = "--max-psi", paramLabel = "X", description = "Of the score." + DEFAULT)
    double maxPsi = AlertLimit.MAX_PSI.defaultValue();

    @Option(names = "--max-feature-psi", paramLabel = "X", description = "Of a feature." + DEFAULT)
    double maxFeaturePsi = AlertLimit.MAX_FEATURE_PSI.defaultValue();

    @Option(names = "--max-gini-drop", paramLabel = "X", description = "As a share of the reference's." + DEFAULT)
    double maxGiniDrop = AlertLimit.MAX_GINI_DROP.defaultValue();

    @Option(
            names = "--max-rough-gini-drop",
            paramLabel = "X",
            description = "The same, of a recorded in-sample Gini." + DEFAULT)
    double maxRoughGiniDrop = AlertLimit.MAX_ROUGH_GINI_DROP.defaultValue();

    @Option(
            names = "--max-odds-ratio",
            paramLabel = "X",
            description = "Of observed to predicted odds, either way." + DEFAULT)
    double maxOddsRatio = AlertLimit.MAX_ODDS_RATIO.defaultValue();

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
        require((current == null) != (decisions == null), "Give the recent rows with either --current or --decisions");
        require(!shadow || decisions != null, "--shadow needs --decisions");
        Monitor monitor = checked(this::monitor);
        boolean asText = format.wantsText(console, out.path);
        Drift drift = writeResult(out.path, () -> compare(monitor), asText ? Drift::toText : Drift::toJson);
        drift.warnings().forEach(console::warning);
        boolean fails = failOnAlert && !drift.alerts().isEmpty();
        if (fails) {
            console.note("error: " + drift.summary());
        }
        BrokenFeedNote.print(drift.brokenFeed(), console);
        return fails ? Failures.REFUSED : 0;
    }

    private Drift compare(Monitor monitor) throws IOException {
        Artifact loaded = Artifact.load(artifact);
        Path recent = Objects.requireNonNull(current == null ? decisions : current);
        if (decisions != null || isLog(recent)) {
            return reference == null
                    ? monitor.logSinceTraining(loaded, recent)
                    : monitor.compareLog(loaded, table("reference", reference), recent);
        }
        return reference == null
                ? monitor.sinceTraining(loaded, table("current", recent))
                : monitor.compare(loaded, table("reference", reference), table("current", recent));
    }

    /** A look into a pipe would take its first line away, so one that is named as a log is taken for one. */
    private static boolean isLog(Path file) throws IOException {
        return LOG_NAME.matcher(file.toString()).matches()
                && (!Files.isRegularFile(file) || LogReader.holdsDecisions(file));
    }

    private TableSource table(String flag, Path file) {
        return encoded.applyTo(tableOptions.source(flag, file));
    }

    private Monitor monitor() {
        Monitor.Builder builder = Monitor.builder()
                .naming(Flags::spell)
                .shadow(shadow)
                .limit(AlertLimit.SIGNIFICANCE, significance)
                .limit(AlertLimit.MAX_PSI, maxPsi)
                .limit(AlertLimit.MAX_FEATURE_PSI, maxFeaturePsi)
                .limit(AlertLimit.MAX_GINI_DROP, maxGiniDrop)
                .limit(AlertLimit.MAX_ROUGH_GINI_DROP, maxRoughGiniDrop)
                .limit(AlertLimit.MAX_ODDS_RATIO, maxOddsRatio);
        evidence.passTo(builder);
        slices.passTo(builder::periodColumn, builder::period, builder::segmentColumn);
        Optional.ofNullable(cutoff).ifPresent(builder::cutoff);
        return builder.build();
    }
}
