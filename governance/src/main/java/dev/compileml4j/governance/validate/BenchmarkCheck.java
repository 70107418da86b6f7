package dev.compileml4j.governance.validate;

import dev.compileml4j.stats.inference.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** Check 10: the artifact's Gini against luck, against its own record, and against a champion or else a logistic model. */
public final class BenchmarkCheck {
    private final CheckResult.Builder evidence = new CheckResult.Builder();
    private final List<String> references = new ArrayList<>();
    private final ValidationRows table;
    private final GateLimits limits;

    /** On the training rows, the out-of-fold figure stands in for the one measured, which is flattered. */
    private final double gini;

    public BenchmarkCheck(ValidationRows table, GateLimits limits) {
        this.table = table;
        this.limits = limits;
        gini = table.isTrainingTable() ? table.recorded.outOfSampleGini().orElse(table.gini()) : table.gini();
    }

    /** At most one of the two champions is given. */
    public CheckResult run(OptionalDouble championGini, Optional<ChampionRows> champion, long seed) {
        if (!table.hasBothOutcomes()) {
            return table.needsOutcomes();
        }
        Interval measured = table.ranking().orElseThrow().gini();
        evidence.figure("gini", gini).figure("gini_standard_error", GiniGap.errorOf(measured));
        NoRanking.judge(evidence, table, gini, limits, "The artifact does not rank");
        if (table.isTrainingTable()) {
            evidence.figure("in_sample_gini", table.gini());
            evidence.advise(
                    "These are the rows that the artifact was compiled on, so %s. Use a holdout.",
                    table.recorded.outOfSampleGini().isPresent()
                            ? "its recorded out-of-fold Gini is compared"
                            : "its Gini may be flattered");
        } else {
            againstRecord(measured);
        }
        if (champion.isPresent()) {
            champion.get().compare(table, evidence).ifPresent(this::againstChampion);
        } else if (championGini.isPresent()) {
            againstChampion(GiniGap.independent(championGini.getAsDouble(), 0, measured, table.rarerCases()));
        } else {
            LogisticRival.compare(table, seed, evidence).ifPresent(this::againstLogistic);
        }
        return evidence.conclude(
                "The Gini is %.3f%s.",
                gini, references.isEmpty() ? "" : ", against " + String.join(" and ", references));
    }

    private void againstRecord(Interval measured) {
        Optional<Double> outOfSample = table.recorded.outOfSampleGini();
        Optional<Double> recorded = outOfSample.or(table.recorded::inSampleGini);
        if (recorded.isEmpty()) {
            evidence.finding(
                    "The artifact records no Gini of its own, so a fall since it was compiled cannot be seen.");
            return;
        }
        // A record without an interval is taken to vary as this table does, allowing for its size.
        double error = table.recorded
                .outOfSampleInterval()
                .map(record -> (record.value() - record.lower()) / GiniGap.Z)
                .orElseGet(() -> table.recorded
                        .trainingRows()
                        .filter(rows -> rows > 0)
                        .map(rows -> GiniGap.errorOf(measured)
                                * Math.sqrt((double) table.rowsWithOutcome().count() / rows))
                        .orElse(0.0));
        GiniGap gap = GiniGap.independent(recorded.get(), error, measured, table.rarerCases());
        evidence.figure("recorded_gini", recorded.get()).figure("gini_drop", gap.share());
        cite(gap, outOfSample.isPresent() ? "recorded out of sample" : "recorded on its training rows");
        if (outOfSample.isPresent()) {
            evidence.figure("max_gini_drop", limits.maxGiniDrop());
            judge(gap, limits.maxGiniDrop(), "the artifact's own record");
        } else {
            judgeRoughly(gap, limits.maxGiniDrop(), "the Gini on the training rows, which may have flattered it");
        }
    }

    private void againstChampion(GiniGap measured) {
        GiniGap gap = benchmark(measured, "for the champion");
        evidence.figure("champion_gap", gap.share()).figure("max_champion_gap", limits.maxChampionGap());
        judge(gap, limits.maxChampionGap(), "the champion's");
    }

    /** A model that was fitted to this very table is no fair rival. It can fail only an artifact that has no better record. */
    private void againstLogistic(GiniGap measured) {
        GiniGap gap = benchmark(measured, "for a weight-of-evidence logistic model, cross-validated on this table");
        if (table.recorded.outOfSampleGini().isEmpty()) {
            judgeRoughly(gap, limits.maxChampionGap(), "the logistic model's");
        } else {
            adviseIfBehind(gap, limits.maxChampionGap(), "the logistic model's");
        }
    }

    private GiniGap benchmark(GiniGap measured, String whose) {
        double flattery = table.gini() - gini;
        GiniGap gap = new GiniGap(
                measured.reference(), measured.gini() - flattery, measured.standardError(), measured.cases());
        evidence.figure("benchmark_gini", gap.reference()).figure("lift", gap.gini() - gap.reference());
        cite(gap, whose);
        return gap;
    }

    private void cite(GiniGap gap, String whose) {
        references.add(String.format(Locale.ROOT, "%.3f %s", gap.reference(), whose));
    }

    private void judge(GiniGap gap, double limit, String reference) {
        if (gap.share() > limit) {
            evidence.material(gap.chanceBeyond(0) < limits.significance(), "%s", shortfall(gap, reference, limit));
        } else if (!adviseIfBehind(gap, limit, reference)
                && gap.reference() > 0
                && gap.margin() > limit * gap.reference()
                && gap.size() + gap.margin() > limit * gap.reference()) {
            evidence.advise(
                    "The rows are too few to rule out a Gini %.0f%% below %s: the gap is %.3f, give or take %.3f.",
                    100 * limit, reference, gap.size(), gap.margin());
        }
    }

    /** Against a reference that a sound artifact may well lie below, so chance is measured from the limit. */
    private void judgeRoughly(GiniGap gap, double usualLimit, String reference) {
        double limit = limits.maxRoughGiniDrop();
        evidence.figure("max_rough_gini_drop", limit);
        if (gap.share() > limit) {
            evidence.material(
                    gap.chanceBeyond(limit * gap.reference()) < limits.significance(),
                    "%s",
                    shortfall(gap, reference, limit));
        } else {
            adviseIfBehind(gap, usualLimit, reference);
        }
    }

    /** A gap is advisory beyond the limit, and beyond half of it if it is not chance. A smaller one is a trifle. */
    private boolean adviseIfBehind(GiniGap gap, double limit, String reference) {
        boolean behind =
                gap.share() > limit || (gap.share() > limit / 2 && gap.chanceBeyond(0) < limits.significance());
        if (behind) {
            evidence.advise("The Gini is %.0f%% below %s.", 100 * gap.share(), reference);
        }
        return behind;
    }

    private static String shortfall(GiniGap gap, String reference, double limit) {
        return String.format(
                Locale.ROOT,
                "The Gini is %.0f%% below %s, and the limit is %.0f%%.",
                100 * gap.share(),
                reference,
                100 * limit);
    }
}
