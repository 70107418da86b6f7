package dev.compileml4j.governance.validate;

import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.stats.inference.Significance;
import java.util.List;
import java.util.Locale;

/** Check 5: bad rates rise from band to band. The test is exact, so that rare outcomes raise no false alarm. */
public final class BadRateCheck {
    private BadRateCheck() {}

    public static CheckResult run(ValidationRows table, GateLimits limits) {
        CheckResult.Builder evidence = new CheckResult.Builder();
        if (!table.hasBothOutcomes()) {
            return table.needsOutcomes();
        }
        List<Band> bands = table.calibration.orElseThrow().bands();
        if (bands.size() < 2) {
            return CheckResult.skipped("All the outcomes are in one band.");
        }
        // Every pair, since a slow fall over several bands can hide between neighbours.
        double level = limits.significance() / (bands.size() * (bands.size() - 1.0) / 2);
        double smallest = 1;
        for (int higher = 1; higher < bands.size(); higher++) {
            for (Band safer : bands.subList(0, higher)) {
                Band riskier = bands.get(higher);
                double chance = Significance.chanceOfFall(safer.badShare(), riskier.badShare());
                smallest = Math.min(smallest, chance);
                // Most sound tables have a fall that could be chance, so such a fall is not even advisory.
                if (chance >= level) {
                    continue;
                }
                if (riskier.observed().value()
                        < (1 - limits.maxRateFall()) * safer.observed().value()) {
                    evidence.material(true, "The bad rate falls from %s to %s.", rateIn(safer), rateIn(riskier));
                } else {
                    evidence.advise("The bad rate falls slightly, from %s to %s.", rateIn(safer), rateIn(riskier));
                }
            }
        }
        NoRanking.judge(evidence, table, table.bands.gini(), limits, "The bands' bad rates show no rise");
        return evidence.figure("smallest_p_value", smallest)
                .figure("p_value_limit", level)
                .figure("max_rate_fall", limits.maxRateFall())
                .figure("band_gini", table.bands.gini())
                .figure("chance_gini", NoRanking.chanceGini(table))
                .conclude(
                        "The bad rate goes from %s to %s, and %s by more than sampling noise.",
                        rateIn(bands.get(0)),
                        rateIn(bands.get(bands.size() - 1)),
                        smallest < level ? "falls on the way" : "never falls");
    }

    private static String rateIn(Band band) {
        return String.format(Locale.ROOT, "%.2f%% in %s", 100 * band.observed().value(), band.label());
    }
}
