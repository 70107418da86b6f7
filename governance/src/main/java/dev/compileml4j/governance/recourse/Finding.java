package dev.compileml4j.governance.recourse;

import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What the search found for one record.
 *
 * @param changes in the artifact's order of columns; empty unless something was found
 */
public record Finding(SearchStatus status, Score before, List<ChangedValue> changes) {
    /**
     * One column's old and new value.
     *
     * @param reached the runtime's score of the record with this change and the earlier ones
     */
    public record ChangedValue(Input input, Json from, Json to, long distanceMicro, Score reached) {
        /** Empty for a gap. */
        public Optional<String> fromText() {
            return from instanceof Json.Null ? Optional.empty() : Optional.of(CurrentValue.text(from));
        }

        public String toText() {
            return CurrentValue.text(to);
        }

        public OptionalDouble toNumber() {
            return CurrentValue.number(to);
        }

        /** In spreads. */
        public double distance() {
            return (double) distanceMicro / Move.UNIT_MICRO;
        }
    }

    /** The score once every change is made. Empty if the target is not reached. */
    public Optional<Score> after() {
        return status.reachable()
                .filter(reachable -> reachable)
                .map(reachable -> changes.isEmpty()
                        ? before
                        : changes.get(changes.size() - 1).reached());
    }

    /** In spreads. */
    public double distance() {
        return (double) changes.stream().mapToLong(ChangedValue::distanceMicro).sum() / Move.UNIT_MICRO;
    }
}
