package dev.compileml4j.governance.fairness;

import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How often each reason is given to the rows of one group that are not approved. A reason is a feature, or a notice's code. */
final class ReasonCounts<R extends Comparable<R>> {
    /** Makes the figures of one reason: its share at any rank, and as the first. */
    interface Figures<R, T> {
        T of(R reason, Proportion given, Proportion first);
    }

    private record Shares(WeightedShare given, WeightedShare first) {
        Shares(WeightSum earlier) {
            this(new WeightedShare(earlier), new WeightedShare(earlier));
        }
    }

    private final Map<R, Shares> byReason = new TreeMap<>();
    private WeightSum all = WeightSum.NONE;

    /** One row's reasons, the strongest first. */
    void add(List<R> reasons, double weight) {
        reasons.forEach(this::meet);
        byReason.forEach((reason, shares) -> {
            int rank = reasons.indexOf(reason);
            shares.given.add(rank >= 0, weight);
            shares.first.add(rank == 0, weight);
        });
        all = all.plus(weight);
    }

    private void meet(R reason) {
        byReason.computeIfAbsent(reason, unused -> new Shares(all));
    }

    void merge(ReasonCounts<R> other) {
        other.byReason.keySet().forEach(this::meet);
        byReason.forEach((reason, shares) -> {
            Shares theirs = other.byReason.getOrDefault(reason, new Shares(other.all));
            shares.given.merge(theirs.given);
            shares.first.merge(theirs.first);
        });
        all = all.plus(other.all);
    }

    <T> List<T> mostGivenFirst(Figures<R, T> figures) {
        return byReason.entrySet().stream()
                .sorted(Comparator.comparingDouble(
                        entry -> -entry.getValue().given.weight()))
                .map(entry -> figures.of(
                        entry.getKey(),
                        entry.getValue().given.proportion(),
                        entry.getValue().first.proportion()))
                .toList();
    }
}
