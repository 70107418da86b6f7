package dev.compileml4j.runtime.engine;

import java.util.Optional;

/**
 * A batch worked a column at a time, in 32 bits.
 *
 * <p>The JIT turns a loop into vector instructions when it is short, has no branch, and uses one index for every array.
 * That is why each loop here, and in the stages that this class calls, is a small method of its own. A sum of like parts
 * is written {@code a[r] = a[r] + x + y}: as {@code a[r] += x + y}, JDK 17 often leaves it scalar. And a method that
 * calls such loops has no loop over rows of its own, or the JIT would compile it at once, with all of them inside.
 */
final class ColumnBatch implements BatchEngine {
    private final Engine engine;
    private final ColumnSearch search;
    private final Interactions interactions;
    private final int[][] bins;
    private final int[] sum;
    private final int[] zeros;
    private final ColumnRounding rounding;
    private final ColumnRanking ranking;
    final Optional<NoticeShortlist> shortlist;

    // Made by the first explanation, so that a batch that only scores stays small.
    private int[][] halfMicro = {};
    private int[][] impacts = {};

    ColumnBatch(Engine engine, ColumnTables tables, int capacity) {
        this.engine = engine;
        this.search = new ColumnSearch(tables, engine.rows().binners, capacity);
        this.interactions = tables.interactions();
        this.bins = new int[engine.featureCount()][capacity];
        this.sum = new int[capacity];
        this.zeros = new int[capacity];
        this.rounding = new ColumnRounding(engine.rounding(), capacity);
        this.ranking = new ColumnRanking(engine.ranking(), engine.rounding(), capacity);
        this.shortlist = engine.noticeTables()
                .filter(notices -> tables.fits(notices, engine.rounding()))
                .map(notices -> new NoticeShortlist(notices, engine.rounding(), capacity));
    }

    @Override
    public void score(double[][] columns, int offset, int rows, long[] rawMicro) {
        clear(sum, rows);
        for (int j = 0; j < bins.length; j++) {
            search.addEffects(j, columns[j], offset, rows, bins[j], sum);
        }
        Grids grids = interactions.grids;
        for (int grid = 0; grid < grids.first.length; grid++) {
            grids.addColumn(grid, bins, sum, rows);
        }
        addTerms(0, interactions.terms.length, rows);
        addBaseline(0, rawMicro, rows);
    }

    @Override
    public void explain(double[][] columns, int offset, int rows, long[] rawMicro) {
        if (halfMicro.length != bins.length) {
            halfMicro = new int[bins.length][sum.length];
            impacts = new int[bins.length][sum.length];
        }
        startWithEffects(columns, offset, rows);
        clear(sum, rows);
        shareGrids(rows);
        shareTerms(rows);
        addContributions(rows);
        addBaseline(1, rawMicro, rows);
        // The bins are no longer needed, so the rounding keeps its keys in their arrays.
        rounding.round(halfMicro, sum, impacts, bins, rows);
        ranking.rank(halfMicro, rows);
        if (shortlist.isPresent()) {
            shortlist.get().rank(halfMicro, rows);
        }
    }

    private void startWithEffects(double[][] columns, int offset, int rows) {
        for (int j = 0; j < bins.length; j++) {
            clear(halfMicro[j], rows);
            search.addEffects(j, columns[j], offset, rows, bins[j], halfMicro[j]);
            add(halfMicro[j], halfMicro[j], rows);
        }
    }

    private void shareGrids(int rows) {
        Grids grids = interactions.grids;
        for (int grid = 0; grid < grids.first.length; grid++) {
            grids.addColumn(grid, bins, sum, rows);
            share(sum, halfMicro[grids.first[grid]], halfMicro[grids.second[grid]], rows);
        }
    }

    private void shareTerms(int rows) {
        CornerTerm[] terms = interactions.terms;
        for (int from = 0, to = 0; from < terms.length; from = to) {
            int first = terms[from].first();
            int second = terms[from].second();
            while (to < terms.length && terms[to].first() == first && terms[to].second() == second) {
                to++;
            }
            addTerms(from, to, rows);
            share(sum, halfMicro[first], halfMicro[second], rows);
        }
    }

    private void addTerms(int from, int to, int rows) {
        for (int term = from; term < to; term++) {
            interactions.terms[term].addColumn(bins, sum, rows);
        }
    }

    private void addContributions(int rows) {
        for (int[] contribution : halfMicro) {
            add(contribution, sum, rows);
        }
    }

    /** Gives the raw scores from the sums, which are halved {@code halvings} times. */
    private void addBaseline(int halvings, long[] rawMicro, int rows) {
        long baselineMicro = engine.rows().baselineMicro();
        for (int r = 0; r < rows; r++) {
            rawMicro[r] = baselineMicro + (sum[r] >> halvings);
        }
    }

    /** A copy is no loop for the JIT to compile into each caller, as a fill would be. */
    private void clear(int[] column, int rows) {
        System.arraycopy(zeros, 0, column, 0, rows);
    }

    /** Moves a pair's interaction to the contributions of both its features, and leaves it zero. */
    private static void share(int[] interaction, int[] first, int[] second, int rows) {
        for (int r = 0; r < rows; r++) {
            int micro = interaction[r];
            first[r] += micro;
            second[r] += micro;
            interaction[r] = 0;
        }
    }

    static void add(int[] values, int[] into, int rows) {
        for (int r = 0; r < rows; r++) {
            into[r] += values[r];
        }
    }

    @Override
    public long halfMicro(int row, int feature) {
        return halfMicro[feature][row];
    }

    @Override
    public long impactInt(int row, int feature) {
        return impacts[feature][row];
    }

    @Override
    public int reasonFeature(int row, int side, int rank) {
        return ranking.feature(row, side, rank);
    }
}
