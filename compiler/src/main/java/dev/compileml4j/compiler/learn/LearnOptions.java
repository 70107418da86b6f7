package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.BinningRules;
import java.util.Map;
import java.util.OptionalInt;

/**
 * How to train. Maps are keyed by source column; the caller has checked the user's names and values.
 *
 * @param maxTrees the most trees that the model may have
 * @param depth 1 for main effects only, 2 to add pairs, more to add deeper trees
 * @param monotone +1 where risk may not fall as a number column rises, -1 where it may not rise
 * @param rejectMissing whether the artifact will refuse missing values, so that a missing flag could never be set
 * @param baseline the user's own baseline for number columns, in place of the median
 * @param thresholdDecimals the most decimals that a threshold may have
 * @param compare whether to train the teacher and the logistic model of {@link Comparison} too
 */
public record LearnOptions(
        int maxTrees,
        int depth,
        Map<String, Integer> monotone,
        boolean rejectMissing,
        Map<String, Double> baseline,
        OptionalInt thresholdDecimals,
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

    public BinningRules binning() {
        return new BinningRules(rejectMissing, thresholdDecimals);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Starts from the defaults. */
    public static final class Builder {
        private int maxTrees = DEFAULT_MAX_TREES;
        private int depth = 2;
        private Map<String, Integer> monotone = Map.of();
        private boolean rejectMissing;
        private Map<String, Double> baseline = Map.of();
        private OptionalInt thresholdDecimals = OptionalInt.empty();
        private boolean compare = true;
        private long seed;
        private int threads = Runtime.getRuntime().availableProcessors();
        private Progress progress = Progress.SILENT;

        private Builder() {}

        public Builder maxTrees(int maxTrees) {
            this.maxTrees = maxTrees;
            return this;
        }

        public Builder depth(int depth) {
            this.depth = depth;
            return this;
        }

        public Builder monotone(Map<String, Integer> monotone) {
            this.monotone = monotone;
            return this;
        }

        public Builder rejectMissing(boolean rejectMissing) {
            this.rejectMissing = rejectMissing;
            return this;
        }

        public Builder baseline(Map<String, Double> baseline) {
            this.baseline = baseline;
            return this;
        }

        public Builder thresholdDecimals(OptionalInt thresholdDecimals) {
            this.thresholdDecimals = thresholdDecimals;
            return this;
        }

        public Builder compare(boolean compare) {
            this.compare = compare;
            return this;
        }

        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        public Builder threads(int threads) {
            this.threads = threads;
            return this;
        }

        public Builder progress(Progress progress) {
            this.progress = progress;
            return this;
        }

        public LearnOptions build() {
            return new LearnOptions(
                    maxTrees,
                    depth,
                    monotone,
                    rejectMissing,
                    baseline,
                    thresholdDecimals,
                    compare,
                    seed,
                    threads,
                    progress);
        }
    }
}
