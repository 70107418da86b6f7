package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.BinningRules;

/**
 * What trees the artifact may have, and how new ones are trained.
 *
 * @param depth 1 for main effects only, 2 to add pairs, more to add deeper trees
 */
public record TreeOptions(int maxTrees, int depth, BinningRules binning, long seed, int threads, Progress progress) {
    public static final int DEFAULT_MAX_TREES = 2000;
    public static final int MAX_DEPTH = 8;

    public TreeOptions {
        if (maxTrees < 1 || depth < 1 || depth > MAX_DEPTH || threads < 1) {
            throw new IllegalArgumentException(
                    "trees, depth and threads must be at least 1, and depth at most " + MAX_DEPTH);
        }
    }

    public TreeOptions sized(int otherMaxTrees, int otherDepth) {
        return new TreeOptions(otherMaxTrees, otherDepth, binning, seed, threads, progress);
    }
}
