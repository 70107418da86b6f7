package dev.compileml4j.compiler.bands;

import dev.compileml4j.stats.ranking.DistinctValues;
import java.util.Arrays;

/**
 * Moves out-of-fold scores onto the shipped model's scores, rank for rank. Fold models spread a little differently
 * from the shipped one; after matching, a band holds the same share of either.
 */
public final class RankMatching {
    private RankMatching() {}

    /** Rows that tie out of fold stay tied, so that the order of the file cannot pass for ranking power. */
    public static int[] match(double[] outOfFold, int[] shipped) {
        DistinctValues ranked = new DistinctValues(Arrays.stream(outOfFold));
        int[] targets = shipped.clone();
        Arrays.sort(targets);
        return Arrays.stream(outOfFold)
                .mapToInt(score -> targets[(int) ranked.meanRank(ranked.indexOf(score))])
                .toArray();
    }
}
