package dev.compileml4j.governance.scan;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.HashMap;
import java.util.Map;

/**
 * Counts the unmatched cells of each category whose rare labels were pooled in training. The first such cell could be a
 * label that the artifact withholds, so only common ones may serve as examples.
 */
final class PooledLabels implements ScanCollector {
    private record PooledColumn(int position, CommonLabels labels) {}

    private final Map<Integer, PooledColumn> byInput = new HashMap<>();

    /** A table of features has codes in place of such a column, and they give nothing away. */
    PooledLabels(Features features, Header header) {
        for (int index = 0; index < features.inputs().size(); index++) {
            int input = index;
            if (features.inputs().get(input) instanceof Input.Category category && category.pooled()) {
                header.find(category.column())
                        .ifPresent(position -> byInput.put(input, new PooledColumn(position, new CommonLabels())));
            }
        }
    }

    @Override
    public void add(ScoredBlock block) {
        byInput.forEach((input, column) -> {
            for (int row = 0; row < block.size(); row++) {
                if (block.reading(row, input) == Reading.UNSEEN) {
                    column.labels().add(block.records().text(block.recordRow(row), column.position()), block.line(row));
                }
            }
        });
    }

    OddColumn withoutRareExamples(OddColumn odd) {
        PooledColumn pooled = odd.oddity() == Oddity.UNSEEN ? byInput.get(odd.input()) : null;
        return pooled == null ? odd : odd.withExamples(pooled.labels().examples());
    }
}
