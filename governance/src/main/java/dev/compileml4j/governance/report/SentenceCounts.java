package dev.compileml4j.governance.report;

import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.NoticeReason;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How often the notices of a table give each sentence. It grows only with the policy. */
final class SentenceCounts {
    /** All that a notice shows of a sentence. The last resort has no column. */
    record Said(String code, Optional<String> column, String message) {}

    private final Map<Said, WeightSum> given = new HashMap<>();
    private final Map<Said, WeightSum> first = new HashMap<>();
    private WeightSum notices = WeightSum.NONE;

    void add(Batch batch, int row, double weight) {
        WeightSum one = WeightSum.NONE.plus(weight);
        List<NoticeReason> notice = batch.toNotice(row);
        for (int rank = 0; rank < notice.size(); rank++) {
            NoticeReason reason = notice.get(rank);
            Said said = new Said(reason.code(), reason.column(), reason.message());
            given.merge(said, one, WeightSum::plus);
            if (rank == 0) {
                first.merge(said, one, WeightSum::plus);
                notices = notices.plus(one);
            }
        }
    }

    WeightSum notices() {
        return notices;
    }

    /** The notices that have it at any rank. */
    WeightSum given(Said sentence) {
        return given.getOrDefault(sentence, WeightSum.NONE);
    }

    WeightSum first(Said sentence) {
        return first.getOrDefault(sentence, WeightSum.NONE);
    }
}
