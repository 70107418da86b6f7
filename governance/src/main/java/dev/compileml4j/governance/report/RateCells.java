package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;

/** Proportions and their intervals, as table cells. */
final class RateCells {
    private RateCells() {}

    static String share(Proportion proportion) {
        return Numerals.percent(proportion.count() / (double) proportion.total(), 1);
    }

    static String withInterval(Proportion proportion) {
        return proportion.rate().map(RateCells::withInterval).orElse(Numerals.NONE);
    }

    static String withInterval(Interval rate) {
        return Numerals.percent(rate.value(), 1) + " (" + Numerals.fixed(100 * rate.lower(), 1) + "–"
                + Numerals.fixed(100 * rate.upper(), 1) + ")";
    }
}
