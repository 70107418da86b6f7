package dev.compileml4j.governance.validate;

import dev.compileml4j.governance.measure.BandCalibration;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.ranking.ChanceGini;
import java.util.List;

/** Check 5: bad rates rise from band to band. The test is exact, so that rare outcomes raise no false alarm. */
public final class BadRateCheck {
    /** A table in which chance explains less Gini than this is large enough to show that bands do not rank. */
    private static final double TELLING_GINI = 0.1;

    private BadRateCheck() {}

    public static CheckResult run(ValidationRows table, double significance) {
        CheckResult.Builder evidence = new CheckResult.Builder();
        if (!table.hasBothOutcomes()) {
            return CheckResult.skipped(table.needsOutcomes());
        }
        CalibrationSummary rates = table.calibration.orElseThrow();
        List<BandCalibration> bands = rates.bands();
        if (bands.size() < 2) {
            return CheckResult.skipped("All the outcomes are in one band.");
        }
        // Every pair, since a slow fall over several bands can hide between neighbours.
        double level = significance / (bands.size() * (bands.size() - 1.0) / 2);
        double smallest = 1;
        for (int higher = 1; higher < bands.size(); higher++) {
            for (BandCalibration safer : bands.subList(0, higher)) {
                BandCalibration riskier = bands.get(higher);
                double chance = Significance.chanceOfFall(safer.badShare(), riskier.badShare());
                smallest = Math.min(smallest, chance);
                if (chance < level) {
                    evidence.finding(
                            "The bad rate falls from %.2f%% in %s to %.2f%% in %s.",
                            100 * safer.observed().value(),
                            safer.band(),
                            100 * riskier.observed().value(),
                            riskier.band());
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
        BandCalibration first = bands.get(0);
        BandCalibration last = bands.get(bands.size() - 1);
        return evidence.close(
                CheckStatus.PASSED,
                "The bad rate goes from %.1f%% in %s to %.1f%% in %s, and never falls by more than sampling noise.",
                100 * first.observed().value(),
                first.band(),
                100 * last.observed().value(),
                last.band());
    }
}
