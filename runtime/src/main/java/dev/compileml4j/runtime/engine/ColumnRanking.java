package dev.compileml4j.runtime.engine;

import java.util.Arrays;

/**
 * {@link ReasonRanking} for columns. A key is a contribution's strength followed by the feature's reversed index, and
 * each rank is a column of keys that every feature is sifted into with min and max.
 */
final class ColumnRanking {
    private final ReasonRanking rule;
    private final DisplayRounding layout;
    private final int[] keys;

    // Made by the first ranking.
    private int[][] adverse = {};
    private int[][] favorable = {};

    ColumnRanking(ReasonRanking rule, DisplayRounding layout, int capacity) {
        this.rule = rule;
        this.layout = layout;
        this.keys = new int[capacity];
    }

    void rank(int[][] halfMicro, int rows) {
        rankAdverse(halfMicro, rows);
        if (favorable.length != rule.ranks()) {
            favorable = new int[rule.ranks()][keys.length];
        }
        rank(halfMicro, ReasonRanking.FAVORABLE, favorable, rows);
    }

    void rankAdverse(int[][] halfMicro, int rows) {
        if (adverse.length != rule.ranks()) {
            adverse = new int[rule.ranks()][keys.length];
        }
        rank(halfMicro, ReasonRanking.ADVERSE, adverse, rows);
    }

    private void rank(int[][] halfMicro, int side, int[][] top, int rows) {
        if (top.length == 0) {
            return;
        }
        for (int[] rank : top) {
            Arrays.fill(rank, 0, rows, 0);
        }
        for (int feature : rule.eligible) {
            strengthKeys(halfMicro[feature], side << layout.indexBits, layout.tieBreak(feature), keys, rows);
            for (int rank = top.length - 1; rank > 0; rank--) {
                sift(keys, top[rank - 1], top[rank], rows);
            }
            sift(keys, keys, top[0], rows);
        }
    }

    private static void strengthKeys(int[] halfMicro, int factor, int tieBreak, int[] keys, int rows) {
        for (int r = 0; r < rows; r++) {
            keys[r] = halfMicro[r] * factor + tieBreak;
        }
    }

    /**
     * A rank takes the new key, or the key that the new one pushes down from the rank above: {@code max(rank,
     * min(above, key))}. It is written with masks because JDK 17 does not vectorise those calls; keys have 31 bits, so
     * their differences fit.
     */
    private static void sift(int[] keys, int[] above, int[] rank, int rows) {
        for (int r = 0; r < rows; r++) {
            int shortOfKey = above[r] - keys[r];
            int lead = rank[r] - keys[r] - (shortOfKey & (shortOfKey >> 31));
            rank[r] -= lead & (lead >> 31);
        }
    }

    int feature(int row, int side, int rank) {
        int key = (side == ReasonRanking.ADVERSE ? adverse : favorable)[rank][row];
        int largestTieBreak = layout.tieBreak(0);
        return key <= largestTieBreak ? ReasonRanking.NONE : largestTieBreak - (key & largestTieBreak);
    }
}
