package dev.compileml4j.governance.measure;

import dev.compileml4j.stats.inference.Proportion;

/** How some rows divide between the three actions. */
public record ActionRates(Proportion approved, Proportion referred, Proportion declined) {
    /** The rows that are neither approved nor declined are referred. */
    public static ActionRates of(long approved, long declined, long rows) {
        return new ActionRates(
                new Proportion(approved, rows),
                new Proportion(rows - approved - declined, rows),
                new Proportion(declined, rows));
    }
}
