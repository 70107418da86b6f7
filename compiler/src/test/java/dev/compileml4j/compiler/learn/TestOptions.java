package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.design.PointsScale;
import dev.compileml4j.stats.binning.BinningRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** Options to learn with, starting from the defaults. */
final class TestOptions {
    private int maxTrees = TreeOptions.DEFAULT_MAX_TREES;
    private int depth = 2;
    private Map<String, Integer> monotone = Map.of();
    private boolean rejectMissing;
    private Map<String, Double> baseline = Map.of();
    private OptionalInt thresholdDecimals = OptionalInt.empty();
    private boolean scorecard;
    private final Map<String, ColumnDesign> columns = new HashMap<>();
    private Optional<List<ColumnPair>> pairs = Optional.empty();
    private OptionalInt minBinRows = OptionalInt.empty();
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

    TestOptions scorecard(boolean scorecard) {
        this.scorecard = scorecard;
        return this;
    }

    TestOptions column(String name, ColumnDesign design) {
        columns.put(name, design);
        return this;
    }

    TestOptions pairs(ColumnPair... allowed) {
        pairs = Optional.of(List.of(allowed));
        return this;
    }

    TestOptions minBinRows(int rows) {
        minBinRows = OptionalInt.of(rows);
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
        ModelDesign design = new ModelDesign(
                scorecard, Optional.of(PointsScale.DEFAULT), columns, pairs, minBinRows, OptionalDouble.empty());
        return new LearnOptions(
                new TreeOptions(maxTrees, depth, binning, seed, threads, progress), monotone, baseline, design);
    }
}
