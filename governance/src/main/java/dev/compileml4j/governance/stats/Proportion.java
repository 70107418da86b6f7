package dev.compileml4j.governance.stats;

import dev.compileml4j.governance.Estimate;
import java.util.Optional;

/** So many rows out of so many. */
public record Proportion(long count, long total) {
    public Proportion {
        if (count < 0 || count > total) {
            throw new IllegalArgumentException(count + " of " + total + " is not a proportion");
        }
    }

    /** The rate with its 95% Wilson score interval; empty when there are no rows. */
    public Optional<Estimate> rate() {
        return total == 0 ? Optional.empty() : Optional.of(Intervals.wilson(count, total));
    }
}
