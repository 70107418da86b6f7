package dev.compileml4j.compiler.bands;

import dev.compileml4j.stats.ranking.RankedRows;
import java.util.Arrays;

/**
 * Moves out-of-fold scores onto the shipped model's scores, rank for rank. Fold models spread a little differently
 * from the shipped one; after matching, a band holds the same share of either.
 */
public final class RankMatching {
    private RankMatching() {}

    /** Rows that tie out of fold stay tied, so that the order of the file cannot pass for ranking power. */
    public static int[] match(double[] outOfFold, int[] shipped) {
        RankedRows ranked = RankedRows.ofAll(outOfFold);
        int[] targets = shipped.clone();
        Arrays.sort(targets);
        int[] matched = new int[outOfFold.length];
        Arrays.setAll(matched, row -> targets[(int) ranked.distinct().meanRank(ranked.rank(row))]);
        return matched;
    }
}
