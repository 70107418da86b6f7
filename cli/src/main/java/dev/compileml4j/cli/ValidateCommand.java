package dev.compileml4j.cli;

import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.GateVerdict;
import dev.compileml4j.governance.Limit;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.Validator;
import dev.compileml4j.runtime.Artifact;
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
        customSynopsis = "compileml validate ARTIFACT [--data FILE] [--y-col COLUMN] [--model FILE] [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "A check fails when a fault is both material and beyond chance, and the exit code is then 1. Too little",
            "data is an advisory. Without --data and --y-col the verdict is incomplete, which is not an approval;",
            "the exit code is still 0, unless you give --strict.",
            "",
            "Examples:",
            "  compileml validate decision.json --data holdout.csv --y-col default --require-reasons",
            "  compileml validate decision.json --data holdout.csv --y-col default --champion live.json --strict",
            "  compileml validate decision.json --data holdout.csv --y-col default --model xgboost.json"
        })
final class ValidateCommand extends Subcommand {
    private static final String DEFAULT = " Default: ${DEFAULT-VALUE}.";

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to validate.")
    Path artifact;

    @Option(
            names = {"--data", "--csv"},
            paramLabel = "FILE",
            description = "The rows to check on, best a holdout; - is standard input.")
    @Nullable
    Path data;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Option(names = "--model", paramLabel = "FILE", description = "The model that was compiled, for check 3.")
    @Nullable
    Path model;

    @Mixin
    ModelReadingFlags modelReading = new ModelReadingFlags();

    @Option(names = "--require-reasons", description = "Fail if an unsuppressed feature has no reason entry.")
    boolean requireReasons;

    @Option(names = "--strict", description = "Fail on an advisory, a broken feed or an incomplete run too.")
    boolean strict;

    @Option(names = "--champion", paramLabel = "ARTIFACT", description = "The artifact to beat, on the same rows.")
    @Nullable
    Path champion;

    @Option(names = "--champion-col", paramLabel = "COLUMN", description = "The scores to beat, in either direction.")
    @Nullable
    String championColumn;

    @Option(names = "--champion-gini", paramLabel = "X", description = "The Gini to beat. Default: a logistic model's.")
    @Nullable
    Double championGini;

    @Option(names = "--significance", paramLabel = "X", description = "The p-value that is beyond chance." + DEFAULT)
    double significance = Limit.SIGNIFICANCE.defaultValue();

    @Option(
            names = "--max-differing-share",
            paramLabel = "X",
            description = "3: of rows unlike the source, if direct." + DEFAULT)
    double maxDifferingShare = Limit.MAX_DIFFERING_SHARE.defaultValue();

    @Option(
            names = "--min-rank-agreement",
            paramLabel = "X",
            description = "3: with the source, if distilled." + DEFAULT)
    double minRankAgreement = Limit.MIN_RANK_AGREEMENT.defaultValue();

    @Option(
            names = "--min-retention",
            paramLabel = "X",
            description = "3: of the source's Gini, if distilled." + DEFAULT)
    double minRetention = Limit.MIN_RETENTION.defaultValue();

    @Option(names = "--max-tie-share", paramLabel = "X", description = "4: of rows with one score." + DEFAULT)
    double maxTieShare = Limit.MAX_TIE_SHARE.defaultValue();

    @Option(names = "--max-gini-loss", paramLabel = "X", description = "4: lost to banding." + DEFAULT)
    double maxGiniLoss = Limit.MAX_GINI_LOSS.defaultValue();

    @Option(
            names = "--max-rate-fall",
            paramLabel = "X",
            description = "5: as a share of a safer band's bad rate." + DEFAULT)
    double maxRateFall = Limit.MAX_RATE_FALL.defaultValue();

    @Option(names = "--max-churn", paramLabel = "X", description = "6: of rows that change band on a refit." + DEFAULT)
    double maxChurn = Limit.MAX_CHURN.defaultValue();

    @Option(names = "--max-psi", paramLabel = "X", description = "6: of the bands' shares since training." + DEFAULT)
    double maxPsi = Limit.MAX_PSI.defaultValue();

    @Option(names = "--noise", paramLabel = "X", description = "7: for reasons, in standard deviations." + DEFAULT)
    double noise = Limit.NOISE.defaultValue();

    @Option(names = "--min-jaccard", paramLabel = "X", description = "7: of reasons under that noise." + DEFAULT)
    double minJaccard = Limit.MIN_JACCARD.defaultValue();

    @Option(names = "--min-gini", paramLabel = "X", description = "5, 10: at or below it, nothing is ranked." + DEFAULT)
    double minGini = Limit.MIN_GINI.defaultValue();

    @Option(
            names = "--max-gini-drop",
            paramLabel = "X",
            description = "10: as a share of the out-of-sample record." + DEFAULT)
    double maxGiniDrop = Limit.MAX_GINI_DROP.defaultValue();

    @Option(
            names = "--max-rough-gini-drop",
            paramLabel = "X",
            description = "10: the same, of an in-sample or logistic Gini." + DEFAULT)
    double maxRoughGiniDrop = Limit.MAX_ROUGH_GINI_DROP.defaultValue();

    @Option(
            names = "--max-champion-gap",
            paramLabel = "X",
            description = "10: as a share of the champion's Gini." + DEFAULT)
    double maxChampionGap = Limit.MAX_CHAMPION_GAP.defaultValue();

    @Option(
            names = "--max-odds-ratio",
            paramLabel = "X",
            description = "11: of observed to predicted odds, either way." + DEFAULT)
    double maxOddsRatio = Limit.MAX_ODDS_RATIO.defaultValue();

    @Option(names = "--max-band-odds-ratio", paramLabel = "X", description = "11: the same in one band." + DEFAULT)
    double maxBandOddsRatio = Limit.MAX_BAND_ODDS_RATIO.defaultValue();

    @Option(
            names = "--max-misplaced-bads",
            paramLabel = "X",
            description = "11: by such bands, of all bad rows." + DEFAULT)
    double maxMisplacedBads = Limit.MAX_MISPLACED_BADS.defaultValue();

    @Option(names = "--seed", paramLabel = "N", description = "For the bootstrap, the noise and the folds. Default: 0.")
    long seed;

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
        require(data != null || !encoded.given, "--encoded needs --data");
        Optional<Artifact> rival = champion == null ? Optional.empty() : Optional.of(Artifact.load(champion));
        Validator validator = checked(() -> validator(rival));
        boolean asText = format.wantsText(console, out.path);
        Validation validation = writeResult(
                out.path, () -> validator.validate(artifact), asText ? Validation::toText : Validation::toJson);
        validation.warnings().forEach(console::warning);
        if (!asText || !console.showsToAPerson(out.path)) {
            noteVerdict(validation);
        }
        BrokenFeedNote.print(validation.brokenFeed(), console);
        boolean closed = strict ? !validation.passed() : validation.verdict() == GateVerdict.FAILED;
        return closed ? Failures.REFUSED : 0;
    }

    /** For whoever reads the log of a job, and not the result. */
    private void noteVerdict(Validation validation) {
        for (Check check : validation.checks()) {
            boolean failed = check.status() == Check.Status.FAILED;
            if (failed || (strict && check.status() == Check.Status.ADVISORY)) {
                console.note("error: check " + check.kind().number() + (failed ? " failed (" : " is advisory (")
                        + check.kind().title() + "): " + check.summary());
                check.findings().stream().limit(3).forEach(finding -> console.note("  " + finding));
            }
        }
        console.note(validation.summary());
        console.note(Arrays.stream(Check.Status.values())
                .map(status -> validation.count(status) + " " + status.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", ")));
    }

    private Validator validator(Optional<Artifact> rival) {
        Validator.Builder builder = Validator.builder()
                .requireReasons(requireReasons)
                .strict(strict)
                .limit(Limit.SIGNIFICANCE, significance)
                .limit(Limit.MAX_DIFFERING_SHARE, maxDifferingShare)
                .limit(Limit.MIN_RANK_AGREEMENT, minRankAgreement)
                .limit(Limit.MIN_RETENTION, minRetention)
                .limit(Limit.MAX_TIE_SHARE, maxTieShare)
                .limit(Limit.MAX_GINI_LOSS, maxGiniLoss)
                .limit(Limit.MAX_RATE_FALL, maxRateFall)
                .limit(Limit.MAX_CHURN, maxChurn)
                .limit(Limit.MAX_PSI, maxPsi)
                .limit(Limit.NOISE, noise)
                .limit(Limit.MIN_JACCARD, minJaccard)
                .limit(Limit.MIN_GINI, minGini)
                .limit(Limit.MAX_GINI_DROP, maxGiniDrop)
                .limit(Limit.MAX_ROUGH_GINI_DROP, maxRoughGiniDrop)
                .limit(Limit.MAX_CHAMPION_GAP, maxChampionGap)
                .limit(Limit.MAX_ODDS_RATIO, maxOddsRatio)
                .limit(Limit.MAX_BAND_ODDS_RATIO, maxBandOddsRatio)
                .limit(Limit.MAX_MISPLACED_BADS, maxMisplacedBads)
                .seed(seed)
                .naming(Flags::spell)
                .onStage(stage -> console.progress(stage, 0, 1));
        Optional.ofNullable(data)
                .map(tableOptions::source)
                .map(encoded::applyTo)
                .ifPresent(builder::table);
        evidence.passTo(builder);
        Optional.ofNullable(model).ifPresent(builder::model);
        builder.modelReading(modelReading.reading());
        Optional.ofNullable(championGini).ifPresent(builder::championGini);
        Optional.ofNullable(championColumn).ifPresent(builder::championColumn);
        rival.ifPresent(builder::champion);
        return builder.build();
    }
}
