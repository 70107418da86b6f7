package dev.compileml4j.runtime.spec;

import java.util.Arrays;

/** One immutable tree. Node 0 is the root, and {@code x <= threshold} goes left. */
public final class Tree {
    /** The feature of a leaf. */
    public static final int LEAF = -2;

    private final int[] feature;
    private final double[] threshold;
    private final int[] left;
    private final int[] right;
    private final long[] valueMicro;
    private final int depth;

    /**
     * Copies the arrays, which have one entry a node.
     *
     * @throws IllegalArgumentException if the nodes under the root do not form a tree
     */
    public Tree(int[] feature, double[] threshold, int[] left, int[] right, long[] valueMicro) {
        this.feature = feature.clone();
        this.threshold = threshold.clone();
        this.left = left.clone();
        this.right = right.clone();
        this.valueMicro = valueMicro.clone();
        this.depth = measureDepth(0, 0, new boolean[feature.length]);
    }

    private int measureDepth(int node, int level, boolean[] seen) {
        if (node < 0 || node >= seen.length) {
            throw new IllegalArgumentException("there is no node " + node + " among its " + seen.length + " nodes");
        }
        if (seen[node]) {
            throw new IllegalArgumentException("node " + node + " is reached twice, by a cycle or from two parents");
        }
        if (level > Limits.MAX_DEPTH) {
            throw new IllegalArgumentException("it is deeper than the limit of " + Limits.MAX_DEPTH + " levels");
        }
        seen[node] = true;
        return isLeaf(node)
                ? level
                : Math.max(measureDepth(left[node], level + 1, seen), measureDepth(right[node], level + 1, seen));
    }

    /** Counts nodes that the root does not reach too. */
    public int nodeCount() {
        return feature.length;
    }

    /** The most splits on a path; 0 for a single leaf. */
    public int depth() {
        return depth;
    }

    public boolean isLeaf(int node) {
        return feature[node] == LEAF;
    }

    public int feature(int node) {
        return feature[node];
    }

    public double threshold(int node) {
        return threshold[node];
    }

    public int left(int node) {
        return left[node];
    }

    public int right(int node) {
        return right[node];
    }

    public long valueMicro(int node) {
        return valueMicro[node];
    }

    /** The same tree where each feature has the index that {@code newIndex} gives for its present one. */
    public Tree renumbered(int[] newIndex) {
        int[] features = Arrays.stream(feature)
                .map(old -> old == LEAF ? LEAF : newIndex[old])
                .toArray();
        return new Tree(features, threshold, left, right, valueMicro);
    }

    /** The tree that routes a double, unrounded, as this one routes it at the given precision. */
    public Tree folded(InputPrecision precision) {
        double[] folded = Arrays.stream(threshold).map(precision::fold).toArray();
        return new Tree(feature, folded, left, right, valueMicro);
    }
}
