package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.ranking.RankCorrelation;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Check 3 for an artifact that was distilled, and so is not meant to give its source's scores, only to rank as well. */
final class DistilledFidelity {
    /** On fewer rows, one score for all can be chance. */
    private static final int TELLING_ROWS = 30;

    private final CheckResult.Builder evidence = new CheckResult.Builder();
    private final ValidationRows table;
    private final GateLimits limits;
    private final double agreement;
    private final Optional<GiniGap> gap;
    private final double rows;

    DistilledFidelity(ValidationRows table, double[] sourceScores, GateLimits limits) {
        this.table = table;
        this.limits = limits;
        agreement = RankCorrelation.spearman(
                sourceScores, Arrays.stream(table.latentMicro).asDoubleStream().toArray(), table.weight);
        gap = table.behind(row -> sourceScores[row]);
        rows = table.bands.total().effectiveRows();
    }

    CheckResult run() {
        double retention = 1 - gap.map(GiniGap::share).orElse(Double.NaN);
        evidence.figure("rank_agreement", agreement)
                .figure("min_rank_agreement", limits.minRankAgreement())
                .figure("gini", table.gini())
                .figure("source_gini", gap.map(GiniGap::reference).orElse(Double.NaN))
                .figure("retention", retention)
                .figure("min_retention", limits.minRetention());
        if (Double.isNaN(agreement)) {
            evidence.material(rows >= TELLING_ROWS, "The artifact or the source gives every row the same score.");
            return evidence.conclude("Rank agreement with the source could not be measured.");
        }
        if (retention < limits.minRetention()) {
            judgeRetention(gap.orElseThrow());
        }
        if (agreement < limits.minRankAgreement()) {
            judgeAgreement();
        }
        String kept = Double.isNaN(retention)
                ? ". Retention was not measured: it needs outcomes that the source ranks."
                : String.format(Locale.ROOT, ", and the artifact keeps %.1f%% of its Gini.", 100 * retention);
        return evidence.conclude("Rank agreement with the source is %.3f%s", agreement, kept);
    }

    /** Distilling may cost something, so chance is measured from the limit, and not from no loss. */
    private void judgeRetention(GiniGap lost) {
        if (table.isTrainingTable()) {
            evidence.advise(
                    "Retention is low, but these are the training rows, which flatter a deep source. Use a holdout.");
        } else {
            double chance = lost.chanceBeyond((1 - limits.minRetention()) * lost.reference());
            evidence.material(chance < limits.significance(), "Retention is below %s.", limits.minRetention());
        }
    }

    /** Disagreeing is a fault only where the source is right. Without outcomes, it has to be taken as right. */
    private void judgeAgreement() {
        double limit = limits.minRankAgreement();
        // Fisher's transformation, with the variance that Bonett and Wright give for Spearman's correlation.
        double error = Math.sqrt((1 + agreement * agreement / 2) / Math.max(1, rows - 3));
        boolean beyondChance =
                Significance.chanceOfExcess(fisher(limit) - fisher(agreement), error, rows - 3) < limits.significance();
        if (gap.isEmpty()) {
            evidence.material(
                    beyondChance,
                    "Rank agreement is below %s. That is no fault if the artifact ranks as well as its source: give %s to find out.",
                    limit,
                    table.options.nameOf(Setting.OUTCOME_COLUMN));
        } else if (table.isTrainingTable()) {
            evidence.advise("Rank agreement is below %s. A holdout would show which of the two ranks better.", limit);
        } else if (gap.get().share() > (1 - limits.minRetention()) / 2
                && gap.get().chanceBeyond(0) < limits.significance()) {
            evidence.material(beyondChance, "Rank agreement is below %s, and the source ranks better.", limit);
        } else {
            evidence.advise(
                    "Rank agreement is below %s, but %s.",
                    limit,
                    gap.get().size() <= 0
                            ? "the artifact ranks at least as well as its source"
                            : "these rows do not show the source to rank much better");
        }
    }

    private static double fisher(double correlation) {
        return Logistic.logOdds((1 + Math.max(-1, correlation)) / 2) / 2;
    }
}
