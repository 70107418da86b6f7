package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.stats.ranking.RankCorrelation;
import java.util.Arrays;
import java.util.Optional;

/** Check 3: the artifact against the model that it was compiled from. */
public final class FidelityCheck {
    private final CheckResult.Builder evidence = new CheckResult.Builder();
    private final ValidationRows table;
    private final SourceScores source;
    private final double leastAgreement;
    private final double leastRetention;
    private final RecordedProvenance recorded;

    private FidelityCheck(ValidationRows table, SourceScores source, double leastAgreement, double leastRetention) {
        this.table = table;
        this.source = source;
        this.leastAgreement = leastAgreement;
        this.leastRetention = leastRetention;
        this.recorded = new RecordedProvenance(table.content.metadata());
    }

    public static CheckResult run(ValidationRows table, double leastAgreement, double leastRetention) {
        return table.source
                .map(source -> new FidelityCheck(table, source, leastAgreement, leastRetention).run())
                .orElseGet(() -> CheckResult.skipped(
                        "It needs the source model: give " + table.options.nameOf(Setting.MODEL) + "."));
    }

    private CheckResult run() {
        // Another compiler records no mode; then as many trees as the source has mean a direct compilation.
        boolean direct = recorded.latentMap().isPresent()
                ? recorded.origin().equals(Optional.of(ModelOrigin.DIRECT))
                : source.model().trees().size() == table.content.model().trees().size();
        if (!direct) {
            return byRank(CheckStatus.PASSED);
        }
        evidence.figure("rows_beyond_bound", (double) source.beyondBound())
                .figure("worst_error_micro", source.worstErrorMicro())
                .figure("bound_micro", source.boundMicro())
                .figure("rows_with_rerouted_gaps", (double) source.rerouted());
        if (source.beyondBound() == 0) {
            return withinBound();
        }
        if (recorded.thresholdsWereRounded()) {
            evidence.finding(
                    "The thresholds were rounded, and %,d rows are beyond the quantization bound.",
                    source.beyondBound());
            return byRank(CheckStatus.ADVISORY);
        }
        evidence.finding("The first is on %s.", source.firstPlaceBeyond());
        return evidence.close(
                CheckStatus.FAILED,
                "%,d of %,d rows are further from the source than the quantization bound of %.1f micro units. Is this"
                        + " the model that was compiled?",
                source.beyondBound(),
                table.rows(),
                source.boundMicro());
    }

    private CheckResult withinBound() {
        if (source.rerouted() > 0) {
            return evidence.close(
                    CheckStatus.ADVISORY,
                    "The trees match the source, but %,d of %,d rows score otherwise: they have a missing value, which"
                            + " takes the baseline here and its own route in the source.",
                    source.rerouted(),
                    table.rows());
        }
        return evidence.close(
                CheckStatus.PASSED,
                "Every row is within %.1f micro units of the source; the quantization bound is %.1f.",
                source.worstErrorMicro(),
                source.boundMicro());
    }

    private CheckResult byRank(CheckStatus atBest) {
        double[] margins = source.takeMargins();
        double agreement = RankCorrelation.spearman(
                margins, Arrays.stream(table.latentMicro).asDoubleStream().toArray());
        double sourceGini = table.giniOf(margins);
        double retention = sourceGini > 0 ? table.gini() / sourceGini : Double.NaN;

        evidence.figure("rank_agreement", agreement)
                .figure("min_rank_agreement", leastAgreement)
                .figure("gini", table.gini())
                .figure("source_gini", sourceGini)
                .figure("retention", retention)
                .figure("min_retention", leastRetention);
        if (Double.isNaN(agreement)) {
            return evidence.close(CheckStatus.FAILED, "The artifact or the source gives every row the same score.");
        }
        CheckStatus status = atBest;
        if (retention < leastRetention && table.isTrainingTable(recorded)) {
            evidence.finding(
                    "Retention is low, but these are the training rows, which flatter a deep source. Use a holdout.");
            status = CheckStatus.ADVISORY;
        } else if (retention < leastRetention) {
            evidence.finding("Retention is below %s.", leastRetention);
            status = CheckStatus.FAILED;
        }
        if (agreement < leastAgreement) {
            evidence.finding("Rank agreement is below %s.", leastAgreement);
            status = CheckStatus.FAILED;
        }
        return Double.isNaN(retention)
                ? evidence.close(
                        status,
                        "Rank agreement with the source is %.3f. Retention was not measured: it needs outcomes that the source ranks.",
                        agreement)
                : evidence.close(
                        status,
                        "Rank agreement with the source is %.3f, and the artifact keeps %.1f%% of its Gini.",
                        agreement,
                        100 * retention);
    }
}
