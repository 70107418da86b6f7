package dev.compileml4j.governance.scan;

import dev.compileml4j.scoring.scan.FeedCounts.Example;
import dev.compileml4j.stats.sample.Column;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the labels that are common enough to be named, in bounded memory (Misra and Gries). A count may be too low and
 * is never too high, so a rare label cannot pass for a common one.
 */
final class CommonLabels {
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
