package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.spec.Tree;
import java.util.List;

/**
 * Scores and attributes the trees that are too deep for tables, by resetting features to the baseline singly and in
 * pairs, as {@code docs/attribution.md} does by hand.
 *
 * <p>Resetting a feature changes nothing unless the row's path tests it and the baseline goes the other way there. Only
 * such features are tried, so a tree costs at most the cube of its depth, however many features it has.
 */
final class DeepTrees {
    private static final int NONE = -1;

    private final Tree[] trees;
    private final double[] baseline;

    DeepTrees(List<Tree> trees, double[] baseline) {
        this.trees = trees.toArray(Tree[]::new);
        this.baseline = baseline;
    }

    /** NaN in the row stands for the baseline, here and below. */
    long scoreMicro(double[] row) {
        long sum = 0;
        for (Tree tree : trees) {
            sum += walk(tree, row, NONE, NONE);
        }
        return sum;
    }

    /**
     * Adds these trees' share to each contribution, and returns their score.
     *
     * @throws ArithmeticException if the contributions are too large to add up
     */
    long attribute(double[] row, long[] halfMicro, RowScratch scratch) {
        long sum = 0;
        for (Tree tree : trees) {
            sum += attribute(tree, row, halfMicro, scratch);
        }
        if (trees.length > 0) {
            requireSummable(halfMicro);
        }
        return sum;
    }

    /** Very deep trees with the largest leaves allowed can have enough interactions to overflow the total. */
    private static void requireSummable(long[] halfMicro) {
        long size = 0;
        for (long contribution : halfMicro) {
            size += Math.abs(contribution);
            if (size >= 1L << 61) {
                throw new ArithmeticException("the contributions of this row are too large to add up in 64 bits");
            }
        }
    }

    private long attribute(Tree tree, double[] row, long[] halfMicro, RowScratch scratch) {
        int[] candidates = scratch.candidates;
        long full = walk(tree, row, NONE, NONE);
        int onPath = appendDeciding(tree, row, NONE, candidates, 0);
        for (int a = 0; a < onPath; a++) {
            int i = candidates[a];
            long withoutI = walk(tree, row, i, NONE);
            halfMicro[i] += 2 * (full - withoutI);
            // A partner is on the row's own path, or on the path that resetting i leads to.
            int onEitherPath = appendDeciding(tree, row, i, candidates, onPath);
            for (int b = a + 1; b < onEitherPath; b++) {
                int j = candidates[b];
                long interaction = full - withoutI - walk(tree, row, j, NONE) + walk(tree, row, i, j);
                halfMicro[i] -= interaction;
                halfMicro[j] -= interaction;
            }
        }
        return full;
    }

    /** Appends the features, not yet listed, where this path parts from the baseline. Returns the new count. */
    private int appendDeciding(Tree tree, double[] row, int reset, int[] features, int count) {
        int end = count;
        int node = 0;
        while (!tree.isLeaf(node)) {
            int feature = tree.feature(node);
            int next = child(tree, node, value(row, feature, feature == reset));
            if (next != child(tree, node, baseline[feature]) && !contains(features, end, feature)) {
                features[end++] = feature;
            }
            node = next;
        }
        return end;
    }

    private static boolean contains(int[] features, int count, int feature) {
        for (int i = 0; i < count; i++) {
            if (features[i] == feature) {
                return true;
            }
        }
        return false;
    }

    private long walk(Tree tree, double[] row, int firstReset, int secondReset) {
        int node = 0;
        while (!tree.isLeaf(node)) {
            int feature = tree.feature(node);
            node = child(tree, node, value(row, feature, feature == firstReset || feature == secondReset));
        }
        return tree.valueMicro(node);
    }

    private double value(double[] row, int feature, boolean reset) {
        return reset || Double.isNaN(row[feature]) ? baseline[feature] : row[feature];
    }

    private static int child(Tree tree, int node, double value) {
        return value <= tree.threshold(node) ? tree.left(node) : tree.right(node);
    }
}
