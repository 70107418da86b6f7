package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.learn.Progress;
import dev.compileml4j.stats.binning.BinningRules;

/** What trees the artifact may have, and how new ones are trained. */
public record TreeOptions(int maxTrees, int depth, BinningRules binning, long seed, int threads, Progress progress) {
    public TreeOptions sized(int otherMaxTrees, int otherDepth) {
        return new TreeOptions(otherMaxTrees, otherDepth, binning, seed, threads, progress);
    }
}
