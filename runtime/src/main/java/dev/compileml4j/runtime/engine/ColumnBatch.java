package dev.compileml4j.runtime.engine;

import java.util.Arrays;
import java.util.Optional;

/**
 * A batch worked a column at a time, in 32 bits.
 *
 * <p>The JIT turns a loop into vector instructions when it is short, has no branch, and uses one index for every array.
 * That is why each loop here, and in the stages that this class calls, is a small method of its own. A sum of like parts
 * is written {@code a[r] = a[r] + x + y}: as {@code a[r] += x + y}, JDK 17 often leaves it scalar.
 */
final class ColumnBatch implements BatchEngine {
    private final Engine engine;
    private final ColumnSearch search;
    private final Interactions interactions;
    private final int[][] bins;
    private final int[] sum;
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
        this.rounding = new ColumnRounding(engine.rounding(), capacity);
        this.ranking = new ColumnRanking(engine.ranking(), engine.rounding(), capacity);
        this.shortlist = engine.noticeTables()
                .filter(notices -> tables.fits(notices, engine.rounding()))
                .map(notices -> new NoticeShortlist(notices, engine.rounding(), capacity));
    }

    @Override
    public void score(double[][] columns, int offset, int rows, long[] rawMicro) {
        Arrays.fill(sum, 0, rows, 0);
        for (int j = 0; j < bins.length; j++) {
            search.addEffects(j, columns[j], offset, rows, bins[j], sum);
        }
        Grids grids = interactions.grids;
        for (int grid = 0; grid < grids.first.length; grid++) {
            grids.addColumn(grid, bins, sum, rows);
        }
        for (CornerTerm term : interactions.terms) {
            term.addColumn(bins, sum, rows);
        }
        long baselineMicro = engine.rows().baselineMicro();
        for (int r = 0; r < rows; r++) {
            rawMicro[r] = baselineMicro + sum[r];
        }
    }

    @Override
    public void explain(double[][] columns, int offset, int rows, long[] rawMicro) {
        if (halfMicro.length != bins.length) {
            halfMicro = new int[bins.length][sum.length];
            impacts = new int[bins.length][sum.length];
        }
        attribute(columns, offset, rows);
        Arrays.fill(sum, 0, rows, 0);
        for (int[] contribution : halfMicro) {
            add(contribution, sum, rows);
        }
        long baselineMicro = engine.rows().baselineMicro();
        for (int r = 0; r < rows; r++) {
            rawMicro[r] = baselineMicro + (sum[r] >> 1);
        }
        // The bins are no longer needed, so the rounding keeps its keys in their arrays.
        rounding.round(halfMicro, sum, impacts, bins, rows);
        ranking.rank(halfMicro, rows);
        if (shortlist.isPresent()) {
            shortlist.get().rank(halfMicro, rows);
        }
    }

    private void attribute(double[][] columns, int offset, int rows) {
        for (int j = 0; j < bins.length; j++) {
            Arrays.fill(halfMicro[j], 0, rows, 0);
            search.addEffects(j, columns[j], offset, rows, bins[j], halfMicro[j]);
            add(halfMicro[j], halfMicro[j], rows);
        }
        Grids grids = interactions.grids;
        for (int grid = 0; grid < grids.first.length; grid++) {
            Arrays.fill(sum, 0, rows, 0);
            grids.addColumn(grid, bins, sum, rows);
            share(sum, halfMicro[grids.first[grid]], halfMicro[grids.second[grid]], rows);
        }
        CornerTerm[] terms = interactions.terms;
        for (int next = 0; next < terms.length; ) {
            int first = terms[next].first();
            int second = terms[next].second();
            Arrays.fill(sum, 0, rows, 0);
            for (; next < terms.length && terms[next].first() == first && terms[next].second() == second; next++) {
                terms[next].addColumn(bins, sum, rows);
            }
            share(sum, halfMicro[first], halfMicro[second], rows);
        }
    }

    private static void share(int[] interaction, int[] first, int[] second, int rows) {
        add(interaction, first, rows);
        add(interaction, second, rows);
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
