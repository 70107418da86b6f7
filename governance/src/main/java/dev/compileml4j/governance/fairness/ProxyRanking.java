package dev.compileml4j.governance.fairness;

import dev.compileml4j.stats.inference.Separation;
import java.util.List;

/**
 * How well each input, and the score, tells apart the groups of one column.
 *
 * @param threshold the least strength that is flagged
 * @param inputs the strongest first, with those that chance could explain last
 */
public record ProxyRanking(String column, double threshold, Signal score, List<Signal> inputs) {
    /**
     * One input or the score, for the group that it tells best from the other rows.
     *
     * @param groupGapPoints that group's mean raw score less that of the others, on the display scale
     * @param gapPoints the part of it that this input carries
     */
    public record Signal(
            String name,
            String group,
            int bins,
            Separation separation,
            boolean beyondChance,
            double gapPoints,
            double groupGapPoints) {
        public double strength() {
            return separation.strength();
        }
    }

    public boolean flags(Signal signal) {
        return signal.beyondChance && signal.strength() >= threshold;
    }

    public List<Signal> flagged() {
        return inputs.stream().filter(this::flags).toList();
    }
}
