package dev.compileml4j.runtime.engine;

/** Working space for one row at a time, on one thread. */
public final class RowScratch {
    final int[] bins;
    /** The rounding's keys, or the contributions that a plain score leaves unread. */
    final long[] perFeature;

    final int[] candidates;

    RowScratch(int featureCount, boolean hasDeepTrees) {
        bins = new int[featureCount];
        perFeature = new long[featureCount];
        candidates = new int[hasDeepTrees ? featureCount : 0];
    }
}
