package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.Arrays;

/** The largest reasons of every row, found a column at a time and without asking whether they are silent. */
final class NoticeShortlist {
    private final NoticeTables tables;
    private final ReasonRanking rule;
    private final ColumnRanking ranking;
    private final int capacity;

    // By reason and then by row. Made by the first ranking.
    private int[][] sizes = {};

    NoticeShortlist(NoticeTables tables, DisplayRounding layout, int capacity) {
        this.tables = tables;
        this.rule = new ReasonRanking(tables.parts.length, PolicyRules.PRINCIPAL_REASONS);
        this.ranking = new ColumnRanking(rule, layout, capacity);
        this.capacity = capacity;
    }

    void rank(int[][] halfMicro, int rows) {
        if (sizes.length != tables.parts.length) {
            sizes = new int[tables.parts.length][capacity];
        }
        for (int reason = 0; reason < sizes.length; reason++) {
            long reference = 0;
            for (NoticeTables.Part part : tables.parts[reason]) {
                reference += part.referenceHalfMicro;
            }
            Arrays.fill(sizes[reason], 0, rows, (int) -reference);
            for (NoticeTables.Part part : tables.parts[reason]) {
                for (int feature : part.features) {
                    ColumnBatch.add(halfMicro[feature], sizes[reason], rows);
                }
            }
        }
        ranking.rankAdverse(sizes, rows);
    }

    /** {@link ReasonRanking#NONE} from the first rank at which no size is above 0. */
    int reason(int row, int rank) {
        return rank < rule.ranks() ? ranking.feature(row, ReasonRanking.ADVERSE, rank) : ReasonRanking.NONE;
    }

    long size(int row, int reason) {
        return sizes[reason][row];
    }
}
