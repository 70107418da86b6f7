package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.stats.binning.BinningRules;
import java.util.Map;
import java.util.OptionalInt;

/** Options to learn with, starting from the defaults. */
final class TestOptions {
    private int maxTrees = TreeOptions.DEFAULT_MAX_TREES;
    private int depth = 2;
    private Map<String, Integer> monotone = Map.of();
    private boolean rejectMissing;
    private Map<String, Double> baseline = Map.of();
    private OptionalInt thresholdDecimals = OptionalInt.empty();
    private ModelDesign design = ModelDesign.AUTOMATIC;
    private long seed;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Progress progress = (stage, done, total) -> {};

    TestOptions maxTrees(int maxTrees) {
        this.maxTrees = maxTrees;
        return this;
    }

    TestOptions depth(int depth) {
        this.depth = depth;
        return this;
    }

    TestOptions monotone(Map<String, Integer> monotone) {
        this.monotone = monotone;
        return this;
    }

    TestOptions rejectMissing(boolean rejectMissing) {
        this.rejectMissing = rejectMissing;
        return this;
    }

    TestOptions baseline(Map<String, Double> baseline) {
        this.baseline = baseline;
        return this;
    }

    TestOptions thresholdDecimals(OptionalInt thresholdDecimals) {
        this.thresholdDecimals = thresholdDecimals;
        return this;
    }

    TestOptions design(ModelDesign design) {
        this.design = design;
        return this;
    }

    TestOptions seed(long seed) {
        this.seed = seed;
        return this;
    }

    TestOptions threads(int threads) {
        this.threads = threads;
        return this;
    }

    TestOptions progress(Progress progress) {
        this.progress = progress;
        return this;
    }

    LearnOptions build() {
        BinningRules binning = new BinningRules(rejectMissing, thresholdDecimals);
        return new LearnOptions(
                new TreeOptions(maxTrees, depth, binning, seed, threads, progress), monotone, baseline, design);
    }
}
