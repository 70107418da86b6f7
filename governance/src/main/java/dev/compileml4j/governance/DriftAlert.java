package dev.compileml4j.governance;

import dev.compileml4j.governance.monitor.Alert;
import java.util.Optional;

/**
 * A change that is both material and beyond chance. Without a period or a segment, it is of all the current rows.
 *
 * @param feature the feature that shifted, or the column whose feed is broken
 * @param value what passed its limit: a PSI, the share of Gini lost, a ratio of odds, or the share of rows with a broken feed
 * @param message a sentence that says all of this
 */
public record DriftAlert(
        Kind kind,
        Optional<String> period,
        Optional<String> segment,
        Optional<String> feature,
        double value,
        String message) {
    /** From the most serious. */
    public enum Kind {
        BROKEN_FEED,
        GINI_DROP,
        MISCALIBRATION,
        SCORE_SHIFT,
        FEATURE_SHIFT
    }

    static DriftAlert of(Alert alert) {
        return new DriftAlert(
                Kind.valueOf(alert.cause().name()),
                alert.period(),
                alert.segment(),
                alert.feature(),
                alert.value(),
                alert.message());
    }
}
