package dev.compileml4j.governance.validate;

import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.ranking.ChanceGini;

/** The fault that checks 5 and 10 share: a Gini that luck would give, or that is too small to be of use. */
final class NoRanking {
    /** A table is ample when it rules out even this Gini, which is that of a weak model. */
    private static final double WEAK_GINI = 0.2;

    private NoRanking() {}

    /** The most Gini that a score unrelated to these outcomes is likely to have. */
    static double chanceGini(ValidationRows table) {
        CalibrationSummary known = table.calibration.orElseThrow();
        return ChanceGini.bound(known.bad().effectiveRows(), known.good().effectiveRows());
    }

    /** {@code fault} opens the finding. */
    static void judge(
            CheckResult.Builder evidence, ValidationRows table, double gini, GateLimits limits, String fault) {
        double luck = chanceGini(table);
        if (gini <= Math.max(luck, limits.minGini())) {
            double shortfall = Math.max(WEAK_GINI, limits.minGini()) - gini;
            evidence.material(
                    Significance.chanceOfExcess(shortfall, luck / 2, table.rarerCases()) < limits.significance(),
                    "%s: the Gini is %.3f, where luck alone gives up to %.3f and the least allowed is %s.",
                    fault,
                    gini,
                    luck,
                    limits.minGini());
        }
    }
}
