package dev.compileml4j.stats.grades;

import dev.compileml4j.stats.inference.Proportion;
import org.apache.commons.statistics.distribution.BetaDistribution;

/** Section 2.5.3.1: whether a PD is too low for the defaults that followed. */
public final class Jeffreys {
    private Jeffreys() {}

    /** Small when the PD is too low. Weighted rows count as their effective number. */
    public static double pValue(Proportion defaults, double pd) {
        return BetaDistribution.of(
                        defaults.effectiveCount() + 0.5, defaults.effectiveTotal() - defaults.effectiveCount() + 0.5)
                .cumulativeProbability(pd);
    }
}
