package dev.compileml4j.governance.report;

import dev.compileml4j.governance.Estimate;
import dev.compileml4j.governance.report.markup.Figures;
import dev.compileml4j.governance.stats.Proportion;

/** Proportions and their intervals, as table cells. */
final class Rates {
    private Rates() {}

    static String share(Proportion proportion) {
        return Figures.percent(proportion.count() / (double) proportion.total(), 1);
    }

    static String withInterval(Proportion proportion) {
        return proportion.rate().map(Rates::withInterval).orElse(Figures.NONE);
    }

    static String withInterval(Estimate rate) {
        return Figures.percent(rate.value(), 1) + " (" + Figures.fixed(100 * rate.lower(), 1) + "–"
                + Figures.fixed(100 * rate.upper(), 1) + ")";
    }
}
