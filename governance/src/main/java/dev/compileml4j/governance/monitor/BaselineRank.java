package dev.compileml4j.governance.monitor;

import java.util.Optional;

/** The share of some values that are under the baseline's, by weight, with ties counted as half and gaps left out. */
final class BaselineRank {
    private double below;
    private double weight;

    void add(double value, double baseline, double rowWeight) {
        if (!Double.isNaN(value)) {
            below += value < baseline ? rowWeight : value == baseline ? rowWeight / 2 : 0;
            weight += rowWeight;
        }
    }

    void merge(BaselineRank other) {
        below += other.below;
        weight += other.weight;
    }

    Optional<Double> share() {
        return weight == 0 ? Optional.empty() : Optional.of(below / weight);
    }
}
