package dev.compileml4j.cli;

import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Limit;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.Validator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run the eleven checks that gate a deployment.",
        customSynopsis = "compileml validate ARTIFACT [--csv FILE] [--y-col COLUMN] [--model FILE] [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Prints JSON. Exit code 1 means that a check failed. A check that lacks its input is skipped.",
            "",
            "Examples:",
            "  compileml validate decision.json --csv holdout.csv --y-col default --require-reasons",
            "  compileml validate decision.json --csv holdout.csv --model xgboost.json"
        })
final class ValidateCommand extends Subcommand {
    private static final String DEFAULT = " Default: ${DEFAULT-VALUE}.";

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to validate.")
    Path artifact;

    @Option(
            names = "--csv",
            paramLabel = "FILE",
            description = "The rows to check on, best a holdout; - is standard input.")
    @Nullable
    Path csv;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Option(names = "--model", paramLabel = "FILE", description = "The model that was compiled, for check 3.")
    @Nullable
    Path model;

    @Option(names = "--require-reasons", description = "Fail if an unsuppressed feature has no reason entry.")
    boolean requireReasons;

    @Option(names = "--champion-gini", paramLabel = "X", description = "The Gini to beat. Default: a logistic model's.")
    @Nullable
    Double championGini;

    @Option(names = "--min-rank-agreement", paramLabel = "X", description = "With the source, if distilled." + DEFAULT)
    double minRankAgreement = Limit.MIN_RANK_AGREEMENT.defaultValue();

    @Option(names = "--min-retention", paramLabel = "X", description = "Of the source's Gini, if distilled." + DEFAULT)
    double minRetention = Limit.MIN_RETENTION.defaultValue();

    @Option(names = "--max-tie-share", paramLabel = "X", description = "Of rows with one score." + DEFAULT)
    double maxTieShare = Limit.MAX_TIE_SHARE.defaultValue();

    @Option(names = "--max-gini-loss", paramLabel = "X", description = "Lost to banding." + DEFAULT)
    double maxGiniLoss = Limit.MAX_GINI_LOSS.defaultValue();

    @Option(names = "--significance", paramLabel = "X", description = "For bad rates and calibration." + DEFAULT)
    double significance = Limit.SIGNIFICANCE.defaultValue();

    @Option(names = "--max-churn", paramLabel = "X", description = "Of rows that change band on a refit." + DEFAULT)
    double maxChurn = Limit.MAX_CHURN.defaultValue();

    @Option(names = "--noise", paramLabel = "X", description = "For reasons, in standard deviations." + DEFAULT)
    double noise = Limit.NOISE.defaultValue();

    @Option(names = "--min-jaccard", paramLabel = "X", description = "Of reasons under that noise." + DEFAULT)
    double minJaccard = Limit.MIN_JACCARD.defaultValue();

    @Option(names = "--seed", paramLabel = "N", description = "For the bootstrap, the noise and the folds. Default: 0.")
    long seed;

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        require(csv != null || !encoded.given, "--encoded needs --csv");
        Validator validator = checked(this::validator);
        Validation validation = writeResult(out.path, () -> validator.validate(artifact), Validation::toJson);
        validation.warnings().forEach(console::warning);
        for (Check check : validation.checks()) {
            if (check.status() == Check.Status.FAILED) {
                console.note("error: check " + check.kind().number() + " failed ("
                        + check.kind().title() + "): " + check.summary());
                check.findings().stream().limit(3).forEach(finding -> console.note("  " + finding));
            }
        }
        console.note(Arrays.stream(Check.Status.values())
                .map(status -> validation.count(status) + " " + status.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", ")));
        BrokenFeedNote.print(validation.brokenFeed(), console);
        return validation.passed() ? 0 : Failures.REFUSED;
    }

    private Validator validator() {
        Validator.Builder builder = Validator.builder()
                .requireReasons(requireReasons)
                .limit(Limit.MIN_RANK_AGREEMENT, minRankAgreement)
                .limit(Limit.MIN_RETENTION, minRetention)
                .limit(Limit.MAX_TIE_SHARE, maxTieShare)
                .limit(Limit.MAX_GINI_LOSS, maxGiniLoss)
                .limit(Limit.SIGNIFICANCE, significance)
                .limit(Limit.MAX_CHURN, maxChurn)
                .limit(Limit.NOISE, noise)
                .limit(Limit.MIN_JACCARD, minJaccard)
                .seed(seed)
                .naming(Flags::spell)
                .onStage(stage -> console.progress(stage, 0, 1));
        Optional.ofNullable(csv).map(tableOptions::source).map(encoded::applyTo).ifPresent(builder::table);
        evidence.passTo(builder);
        Optional.ofNullable(model).ifPresent(builder::model);
        Optional.ofNullable(championGini).ifPresent(builder::championGini);
        return builder.build();
    }
}
