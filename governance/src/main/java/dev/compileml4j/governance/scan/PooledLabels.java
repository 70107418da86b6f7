package dev.compileml4j.governance.scan;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.FeedCounts.Example;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.sample.Column;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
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

    /**
     * Finds the labels that are common enough to be named, in bounded memory (Misra and Gries). A count may be too low and
     * is never too high, so a rare label cannot pass for a common one.
     */
    static final class CommonLabels {
        private static final int MOST_HELD = 1000;
        private static final int MOST_NAMED = 3;

        private static final class Candidate {
            final Example first;
            long rows;

            Candidate(Example first) {
                this.first = first;
            }
        }

        private final Map<String, Candidate> candidates = new HashMap<>();

        void add(String label, long line) {
            candidates.computeIfAbsent(label, cell -> new Candidate(new Example(cell, line))).rows++;
            if (candidates.size() > MOST_HELD) {
                candidates.values().removeIf(candidate -> --candidate.rows == 0);
            }
        }

        /** The commonest first. */
        List<Example> examples() {
            return candidates.values().stream()
                    .filter(candidate -> candidate.rows >= Column.FEWEST_ROWS_OF_A_LABEL)
                    .sorted(Comparator.<Candidate>comparingLong(candidate -> -candidate.rows)
                            .thenComparing(candidate -> candidate.first.cell()))
                    .limit(MOST_NAMED)
                    .map(candidate -> candidate.first)
                    .toList();
        }
    }
}
