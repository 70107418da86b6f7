package dev.compileml4j.compiler.learn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Says which tables each round of boosting visits, and how. On few rows, every round visits each table by itself. On many,
 * passes over the rows are what costs. So a table whose last step was small takes a longer one and shares its pass with
 * another, and a table whose last step gained next to nothing rests.
 */
final class Rota {
    /** This makes a step at most 0.6 of Newton's, so even two copies of a column that share a pass converge. */
    private static final double FAST_PACE = 2;

    /** In log-odds, at the usual pace. While steps are larger, columns that are alike take turns and share the effect. */
    private static final double SMALL_MOVE = 0.1;

    /** As a chi-square, at the usual pace. */
    private static final double IDLE_GAIN = 0.2;

    /** In rounds. Early stopping waits at least as long, so it hears from every table before it ends a stage. */
    private static final int LONGEST_WAIT = EarlyStopping.PATIENCE;

    private final List<BoostedTable> tables;
    private final boolean manyRows;

    /** By table, the rounds from its last visit to its next. */
    private final int[] wait;

    private final int[] dueRound;
    private final boolean[] calm;
    private int round;

    Rota(List<? extends BoostedTable> tables, boolean manyRows) {
        this.tables = List.copyOf(tables);
        this.manyRows = manyRows;
        wait = new int[tables.size()];
        Arrays.fill(wait, 1);
        dueRound = new int[tables.size()];
        calm = new boolean[tables.size()];
    }

    List<BoostedTable> tables() {
        return tables;
    }

    /** The next round's passes, each with the places of its tables. */
    List<int[]> nextRound() {
        round++;
        List<int[]> passes = new ArrayList<>();
        due().filter(table -> !calm[table]).forEach(table -> passes.add(new int[] {table}));
        // Neighbours by name are often alike, so each table is paired with one from the other half.
        int[] sharing = due().filter(table -> calm[table]).toArray();
        int half = (sharing.length + 1) / 2;
        for (int at = 0; at < half; at++) {
            passes.add(
                    at + half < sharing.length ? new int[] {sharing[at], sharing[at + half]} : new int[] {sharing[at]});
        }
        return passes;
    }

    private IntStream due() {
        return IntStream.range(0, tables.size()).filter(table -> dueRound[table] <= round);
    }

    /** How many times its usual step a table takes. One that adds two kinds of step is fast enough already. */
    double pace(int table) {
        return calm[table] && !tables.get(table).addsTwoSteps() ? FAST_PACE : 1;
    }

    /** Hears what a visit to a table achieved. */
    void visited(int table, BoostedTable.Advance advance, double dispersion) {
        if (manyRows) {
            double pace = pace(table);
            wait[table] = advance.gain() < IDLE_GAIN * pace * dispersion ? Math.min(LONGEST_WAIT, 2 * wait[table]) : 1;
            dueRound[table] = round + wait[table];
            calm[table] = advance.largestMove() < SMALL_MOVE * pace;
        }
    }
}
