package dev.compileml4j.governance.fairness;

import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.WeightSum;

/** The rows for which something holds and those for which it does not, by weight. */
final class WeightedShare {
    private WeightSum part;
    private WeightSum rest;

    WeightedShare() {
        this(WeightSum.NONE);
    }

    /** Starts after some rows for which it did not hold. */
    WeightedShare(WeightSum earlier) {
        part = WeightSum.NONE;
        rest = earlier;
    }

    void add(boolean holds, double weight) {
        if (holds) {
            part = part.plus(weight);
        } else {
            rest = rest.plus(weight);
        }
    }

    void merge(WeightedShare other) {
        part = part.plus(other.part);
        rest = rest.plus(other.rest);
    }

    double weight() {
        return part.weight();
    }

    Proportion proportion() {
        return Proportion.of(part, rest);
    }
}
