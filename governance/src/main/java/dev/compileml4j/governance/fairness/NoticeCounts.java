package dev.compileml4j.governance.fairness;

import dev.compileml4j.runtime.Batch;
import dev.compileml4j.stats.inference.Proportion;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How often each code is in the notices of one group. */
final class NoticeCounts {
    private final Map<String, Long> given = new TreeMap<>();
    private final Map<String, Long> first = new TreeMap<>();

    void add(Batch batch, int row) {
        for (int rank = 0; rank < batch.noticeSize(row); rank++) {
            given.merge(batch.noticeCode(row, rank), 1L, Long::sum);
        }
        first.merge(batch.noticeCode(row, 0), 1L, Long::sum);
    }

    void merge(NoticeCounts other) {
        other.given.forEach((code, count) -> given.merge(code, count, Long::sum));
        other.first.forEach((code, count) -> first.merge(code, count, Long::sum));
    }

    /** The most frequent first. */
    List<Group.NoticeCode> outOf(long notices) {
        return given.entrySet().stream()
                .map(code -> new Group.NoticeCode(
                        code.getKey(),
                        new Proportion(code.getValue(), notices),
                        new Proportion(first.getOrDefault(code.getKey(), 0L), notices)))
                .sorted(Comparator.comparingLong(code -> -code.given().count()))
                .toList();
    }
}
