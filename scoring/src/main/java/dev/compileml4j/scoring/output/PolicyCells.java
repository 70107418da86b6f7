package dev.compileml4j.scoring.output;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.CsvCell;
import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.NoticeSentence;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The action and the notice as cells of CSV. Each of the policy's texts is encoded once. */
final class PolicyCells {
    /** A guess at the mean, since most rows are approved and have no notice. */
    private static final int BYTES_PER_RANK = 40;

    private final Map<String, CsvCell> cells = new HashMap<>();
    private final int ranks;

    /** @param ranks 0 for the action alone */
    PolicyCells(PolicyRules policy, int ranks) {
        this.ranks = ranks;
        Stream.of(Action.values()).map(Action::spelling).forEach(this::encode);
        policy.reasons().stream().map(NoticeRule::code).forEach(this::encode);
        policy.parts().stream()
                .flatMap(part -> part.sentences().stream())
                .map(NoticeSentence::message)
                .forEach(this::encode);
        encode(policy.lastResort().code());
        encode(policy.lastResort().message());
    }

    private void encode(String text) {
        cells.put(text, CsvCell.of(text));
    }

    int expectedBytes() {
        return BYTES_PER_RANK * ranks;
    }

    void addTo(CsvBuffer csv, Batch batch, int row) {
        csv.cell(cell(batch.action(row).spelling()));
        int given = ranks == 0 ? 0 : batch.noticeSize(row);
        for (int rank = 0; rank < given; rank++) {
            csv.cell(cell(batch.noticeCode(row, rank)))
                    .cell(cell(batch.noticeMessage(row, rank)))
                    .integer(batch.noticeImpactInt(row, rank));
        }
        csv.empty(3 * (ranks - given));
    }

    private CsvCell cell(String text) {
        return Objects.requireNonNull(cells.get(text));
    }
}
