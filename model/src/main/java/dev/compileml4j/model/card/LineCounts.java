package dev.compileml4j.model.card;

import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import java.util.List;
import java.util.stream.IntStream;

/** Counts rows and their outcomes in numbered lines. Not thread-safe. */
public final class LineCounts {
    private final long[] rows;
    private final OutcomeTable byPeople;
    private final double[] weight;
    private final double[] squaredWeight;
    private final double[] badWeight;

    public LineCounts(int lines) {
        rows = new long[lines];
        byPeople = new OutcomeTable(lines);
        weight = new double[lines];
        squaredWeight = new double[lines];
        badWeight = new double[lines];
    }

    public void add(int line, CountedRow row) {
        rows[line] += row.rows();
        byPeople.add(line, row.bad() ? 1 : 0, row.people());
        weight[line] += row.weight();
        squaredWeight[line] += row.weight() * row.weight() / row.people();
        badWeight[line] += row.bad() ? row.weight() : 0;
    }

    public List<LineOutcomes> lines() {
        return IntStream.range(0, rows.length)
                .mapToObj(line -> new LineOutcomes(
                        new OutcomeCounts(rows[line], weight[line], squaredWeight[line], badWeight[line]),
                        byPeople.cell(line).weight(),
                        byPeople.cell(line).badWeight()))
                .toList();
    }
}
