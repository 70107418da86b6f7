package dev.compileml4j.compiler.recalibration;

import dev.compileml4j.model.provenance.RecordedProvenance;
import java.util.Optional;

/** Where a table holds its outcomes and weights, and which outcome is the bad one. */
public record OutcomeColumns(String outcome, Optional<String> badValue, Optional<String> weight) {
    /** Unless one is stated, takes the bad value that the artifact last saw in a column of this name. */
    OutcomeColumns rememberingBadValue(RecordedProvenance recorded) {
        return new OutcomeColumns(outcome, badValue.or(() -> recorded.badValue(outcome)), weight);
    }
}
