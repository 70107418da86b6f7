package dev.compileml4j.model.card;

import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/** What one characteristic does to the score through its table and its grids together. */
public final class WholeEffect {
    /** The ends of a contribution. */
    public record Span(long leastHalfMicro, long greatestHalfMicro) {}

    private final Characteristic table;
    private final List<CardGrid> grids;

    /** Of the table at this position. */
    public WholeEffect(Card card, int table) {
        this.table = card.tables().get(table);
        this.grids = card.gridsOf(table);
    }

    /** The most that a record's raw score can rise, in micro units, as the number moves up to the next range. */
    public long largestRiseMicro() {
        return IntStream.range(1, table.ranges())
                .mapToLong(line -> largestChange(line - 1, line))
                .reduce(0, Math::max);
    }

    /** Likewise, the most that it can fall. */
    public long largestFallMicro() {
        return IntStream.range(1, table.ranges())
                .mapToLong(line -> largestChange(line, line - 1))
                .reduce(0, Math::max);
    }

    /** +1 if the score only ever rises with the number, -1 if it only falls, and otherwise 0. */
    public int direction() {
        return Long.signum(largestRiseMicro()) - Long.signum(largestFallMicro());
    }

    /** Whether the table both rises and falls without its grids. Only this depends on how the card is centred. */
    public boolean turnsInItsTable() {
        long[] micro = table.rawMicro();
        return IntStream.range(1, table.ranges()).anyMatch(line -> micro[line] > micro[line - 1])
                && IntStream.range(1, table.ranges()).anyMatch(line -> micro[line] < micro[line - 1]);
    }

    /** Whether some record would score lower with a value on the one line than on the other. */
    public boolean canBeBetter(int line, int than) {
        return largestChange(line, than) > 0;
    }

    /**
     * The least and the greatest contribution of the column's features on a line, in half micro units, whatever the other
     * columns hold. The card must be {@linkplain Card#atBaseline at the baseline}.
     */
    public Span contribution(int line) {
        long least = 2 * table.lines().get(line).rawMicro();
        long greatest = least;
        for (CardGrid grid : grids) {
            LongSummaryStatistics cells = Arrays.stream(
                            grid.rawMicro()[grid.rows().binOfLine().get(line)])
                    .summaryStatistics();
            least += cells.getMin();
            greatest += cells.getMax();
        }
        return new Span(least, greatest);
    }

    /** Each grid has another column across it, so each can be at its largest at once. */
    private long largestChange(int from, int to) {
        long change = table.lines().get(to).rawMicro() - table.lines().get(from).rawMicro();
        for (CardGrid grid : grids) {
            long[] before = grid.rawMicro()[grid.rows().binOfLine().get(from)];
            long[] after = grid.rawMicro()[grid.rows().binOfLine().get(to)];
            change += IntStream.range(0, before.length)
                    .mapToLong(column -> after[column] - before[column])
                    .max()
                    .orElseThrow();
        }
        return change;
    }
}
