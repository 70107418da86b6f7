package dev.compileml4j.governance;

import dev.compileml4j.governance.fairness.ProxyRanking;
import dev.compileml4j.runtime.json.Json;
import java.util.List;

/**
 * How well each input tells apart the groups of one column. Each input is judged alone.
 *
 * @param threshold the least strength that is flagged
 * @param score the same measure for the raw score
 * @param inputs the strongest first, with those that chance could explain last
 */
public record ProxyScreen(String column, double threshold, Entry score, List<Entry> inputs) {
    /**
     * One input or the score, for the group that it tells best from the others.
     *
     * @param strength from 0 to 1, corrected for chance
     * @param uncorrected the same before that correction
     * @param flagged whether the strength is beyond chance and reaches the threshold
     * @param groupGapPoints that group's mean raw score less the others', on the display scale
     * @param gapPoints the part of that gap which this input carries
     */
    public record Entry(
            String name,
            String group,
            int bins,
            double strength,
            double uncorrected,
            boolean beyondChance,
            boolean flagged,
            double groupGapPoints,
            double gapPoints) {
        private static Entry of(ProxyRanking ranking, ProxyRanking.Signal signal) {
            return new Entry(
                    signal.name(),
                    signal.group(),
                    signal.bins(),
                    signal.strength(),
                    signal.separation().observed(),
                    signal.beyondChance(),
                    ranking.flags(signal),
                    signal.groupGapPoints(),
                    signal.gapPoints());
        }

        private Json json() {
            return Json.object()
                    .with("name", name)
                    .with("group", group)
                    .with("bins", bins)
                    .with("strength", strength)
                    .with("uncorrected", uncorrected)
                    .with("beyond_chance", beyondChance)
                    .with("flagged", flagged)
                    .with("group_gap_points", groupGapPoints)
                    .with("gap_points", gapPoints);
        }
    }

    /** The names of the flagged inputs, the strongest first. */
    public List<String> flagged() {
        return inputs.stream().filter(Entry::flagged).map(Entry::name).toList();
    }

    static ProxyScreen of(ProxyRanking ranking) {
        return new ProxyScreen(
                ranking.column(),
                ranking.threshold(),
                Entry.of(ranking, ranking.score()),
                ranking.inputs().stream()
                        .map(signal -> Entry.of(ranking, signal))
                        .toList());
    }

    Json json() {
        return Json.object()
                .with("column", column)
                .with("threshold", threshold)
                .with("score", score.json())
                .with("inputs", Json.array(inputs, Entry::json));
    }
}
