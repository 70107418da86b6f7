package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.provenance.Yardsticks;
import dev.compileml4j.stats.binning.BinningRules;
import java.util.Map;

/**
 * How to train. Maps are keyed by source column; the caller has checked the user's names and values.
 *
 * @param maxTrees the most trees that the model may have
 * @param depth 1 for main effects only, 2 to add pairs, more to add deeper trees
 * @param monotone +1 where risk may not fall as a number column rises, -1 where it may not rise
 * @param baseline the user's own baseline for number columns, in place of the median
 * @param compare whether to train the teacher and the logistic model of {@link Yardsticks} too
 */
public record LearnOptions(
        int maxTrees,
        int depth,
        Map<String, Integer> monotone,
        Map<String, Double> baseline,
        BinningRules binning,
        boolean compare,
        long seed,
        int threads,
        Progress progress) {
    public static final int DEFAULT_MAX_TREES = 2000;
    public static final int MAX_DEPTH = 8;

    public LearnOptions {
        if (maxTrees < 1 || depth < 1 || depth > MAX_DEPTH || threads < 1) {
            throw new IllegalArgumentException(
                    "trees, depth and threads must be at least 1, and depth at most " + MAX_DEPTH);
        }
        monotone = Map.copyOf(monotone);
        baseline = Map.copyOf(baseline);
    }
}
