package dev.compileml4j.export.pmml;

import dev.compileml4j.export.problems.ExportCode;
import java.util.Locale;

/** Counts a scorecard's partial scores, and refuses one that would be too large to write or to load. */
final class EntryBudget {
    private static final long MOST_ENTRIES = 500_000;

    private long spent;

    void spend(long entries) {
        spent += entries;
        require(spent);
    }

    static void require(long entries) {
        if (entries > MOST_ENTRIES) {
            throw ExportCode.SCORECARD_TOO_LARGE.refusal(String.format(
                    Locale.ROOT,
                    "the PMML scorecard would have over %,d partial scores, since each cell of a pair's grid is"
                            + " written twice. Compile with fewer pairs or trees, or export to another target",
                    MOST_ENTRIES));
        }
    }
}
