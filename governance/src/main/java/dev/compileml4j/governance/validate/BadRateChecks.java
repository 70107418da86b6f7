package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.ranking.ChanceGini;
import java.util.List;
import java.util.Locale;

/** Checks 5 and 11, on the bad rate of each band. The tests are exact, so that rare outcomes raise no false alarm. */
public final class BadRateChecks {
    /** A table in which chance explains less Gini than this is large enough to show that bands do not rank. */
    private static final double TELLING_GINI = 0.1;

    private BadRateChecks() {}

    /** Check 5: bad rates rise from band to band. */
    public static CheckResult rise(ValidationRows table, double significance) {
        CheckResult.Builder evidence = new CheckResult.Builder();
        if (!table.hasBothOutcomes()) {
            return table.needsOutcomes();
        }
        CalibrationSummary rates = table.calibration.orElseThrow();
        List<Band> bands = rates.bands();
        if (bands.size() < 2) {
            return CheckResult.skipped("All the outcomes are in one band.");
        }
        // Every pair, since a slow fall over several bands can hide between neighbours.
        double level = significance / (bands.size() * (bands.size() - 1.0) / 2);
        double smallest = 1;
        for (int higher = 1; higher < bands.size(); higher++) {
            for (Band safer : bands.subList(0, higher)) {
                Band riskier = bands.get(higher);
                double chance = Significance.chanceOfFall(safer.badShare(), riskier.badShare());
                smallest = Math.min(smallest, chance);
                if (chance < level) {
                    evidence.finding("The bad rate falls from %s to %s.", rateIn(safer, 2), rateIn(riskier, 2));
                }
            }
        }
        double gini = table.bands.gini();
        double luck = ChanceGini.bound((double) rates.bads(), (double) (rates.rows() - rates.bads()));
        evidence.figure("smallest_p_value", smallest)
                .figure("p_value_limit", level)
                .figure("band_gini", gini)
                .figure("chance_gini", luck);
        if (evidence.hasFindings()) {
            return evidence.close(
                    CheckStatus.FAILED, "A riskier band has a lower bad rate than sampling noise explains.");
        }
        if (gini <= luck) {
            return evidence.close(
                    luck < TELLING_GINI || gini < -luck ? CheckStatus.FAILED : CheckStatus.ADVISORY,
                    "The bad rates show no rise: the bands' Gini is %.3f, and chance alone gives up to %.3f on so many rows.",
                    gini,
                    luck);
        }
        return evidence.close(
                CheckStatus.PASSED,
                "The bad rate goes from %s to %s, and never falls by more than sampling noise.",
                rateIn(bands.get(0), 1),
                rateIn(bands.get(bands.size() - 1), 1));
    }

    private static String rateIn(Band band, int decimals) {
        return String.format(
                Locale.ROOT,
                "%." + decimals + "f%% in %s",
                100 * band.observed().value(),
                band.label());
    }

    /** Check 11: each band's PD against its bad rate. */
    public static CheckResult calibration(ValidationRows table, double significance) {
        CheckResult.Builder evidence = new CheckResult.Builder();
        if (table.calibration.isEmpty()) {
            return CheckResult.skipped("It needs outcomes: give " + table.options.nameOf(Setting.OUTCOME_COLUMN) + ".");
        }
        CalibrationSummary rates = table.calibration.get();
        double level = significance / (rates.bands().size() + 1);
        int off = 0;
        for (Band band : rates.bands()) {
            if (Significance.chanceOfCount(band.badShare(), band.predicted()) < level) {
                off++;
                describe(evidence, "In " + band.label(), band.predicted(), band.observed());
            }
        }
        if (Significance.chanceOfCount(new Proportion(rates.bads(), rates.rows()), rates.predicted()) < level) {
            describe(evidence, "Over all rows", rates.predicted(), rates.observed());
        }
        double observed = rates.observed().value();
        return evidence.figure("predicted", rates.predicted())
                .figure("observed", observed)
                .figure("brier", rates.brier())
                .figure("brier_of_a_constant_pd", observed * (1 - observed))
                .figure("bands_off", off)
                .figure("p_value_limit", level)
                .close(
                        evidence.hasFindings() ? CheckStatus.ADVISORY : CheckStatus.PASSED,
                        "%.2f%% were predicted to be bad, and %.2f%% were. The PD is off by more than sampling noise in %d"
                                + " of %d bands, allowing for testing them all. The Brier score is %.4f.",
                        100 * rates.predicted(),
                        100 * observed,
                        off,
                        rates.bands().size(),
                        rates.brier());
    }

    private static void describe(CheckResult.Builder evidence, String where, double predicted, Interval observed) {
        evidence.finding(
                "%s, %.2f%% were predicted and %.2f%% observed (95%% interval %.2f%% to %.2f%%).",
                where, 100 * predicted, 100 * observed.value(), 100 * observed.lower(), 100 * observed.upper());
    }
}
