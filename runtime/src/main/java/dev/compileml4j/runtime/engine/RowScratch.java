package dev.compileml4j.runtime.engine;

/** Working space for one row at a time, on one thread. */
public final class RowScratch {
    private static final long[] NONE = {};

    /** By feature, and filled only for those that are searched. */
    final int[] bins;

    final long[] siftedTerms = new long[TermSieve.WORDS];
    final long[] crossedEntries;
    final int[] candidates;
    private long[] roundingKeys = NONE;

    RowScratch(int featureCount, int entryWords, boolean hasDeepTrees) {
        bins = new int[featureCount];
        crossedEntries = new long[entryWords];
        candidates = new int[hasDeepTrees ? featureCount : 0];
    }

    /** One for each feature. A plain score never makes them. */
    long[] roundingKeys() {
        if (roundingKeys.length != bins.length) {
            roundingKeys = new long[bins.length];
        }
        return roundingKeys;
    }
}
