package dev.compileml4j.model.trees;

/**
 * An immutable tree laid out like an artifact's, with floating-point leaves. Node 0 is the root, a child comes after its
 * parent, and {@code x <= threshold} goes left. Inputs are imputed first: there is no route for NaN.
 */
public final class FloatTree {
    /** The {@link #feature} of a leaf. */
    public static final int LEAF = -2;

    /** The {@link #left} and {@link #right} of a leaf. */
    public static final int NO_CHILD = -1;

    private final int[] feature;
    private final double[] threshold;
    private final int[] left;
    private final int[] right;
    private final double[] value;

    public FloatTree(int[] feature, double[] threshold, int[] left, int[] right, double[] value) {
        int nodes = feature.length;
        if (nodes == 0
                || threshold.length != nodes
                || left.length != nodes
                || right.length != nodes
                || value.length != nodes) {
            throw new IllegalArgumentException("a tree needs five arrays of one length, with at least one node");
        }
        for (int node = 0; node < nodes; node++) {
            if (feature[node] != LEAF
                    && (Math.min(left[node], right[node]) <= node || Math.max(left[node], right[node]) >= nodes)) {
                throw new IllegalArgumentException("the children of node " + node + " must come after it");
            }
        }
        this.feature = feature.clone();
        this.threshold = threshold.clone();
        this.left = left.clone();
        this.right = right.clone();
        this.value = value.clone();
    }

    public static FloatTree leaf(double value) {
        return new FloatTree(
                new int[] {LEAF}, new double[1], new int[] {NO_CHILD}, new int[] {NO_CHILD}, new double[] {value});
    }

    /** Joins two trees under a new root. */
    public static FloatTree split(int feature, double threshold, FloatTree left, FloatTree right) {
        int rightRoot = 1 + left.nodeCount();
        int nodes = rightRoot + right.nodeCount();
        int[] features = new int[nodes];
        double[] thresholds = new double[nodes];
        int[] lefts = new int[nodes];
        int[] rights = new int[nodes];
        double[] values = new double[nodes];
        features[0] = feature;
        thresholds[0] = threshold;
        lefts[0] = 1;
        rights[0] = rightRoot;
        for (int node = 1; node < nodes; node++) {
            FloatTree side = node < rightRoot ? left : right;
            int offset = node < rightRoot ? 1 : rightRoot;
            int from = node - offset;
            features[node] = side.feature[from];
            thresholds[node] = side.threshold[from];
            lefts[node] = side.isLeaf(from) ? NO_CHILD : side.left[from] + offset;
            rights[node] = side.isLeaf(from) ? NO_CHILD : side.right[from] + offset;
            values[node] = side.value[from];
        }
        return new FloatTree(features, thresholds, lefts, rights, values);
    }

    public int nodeCount() {
        return feature.length;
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

    /** A leaf's value, with any learning rate already applied. */
    public double value(int node) {
        return value[node];
    }

    /** The most splits on a path from the root; 0 for a lone leaf. */
    public int depth() {
        int[] below = new int[nodeCount()];
        for (int node = below.length - 1; node >= 0; node--) {
            below[node] = isLeaf(node) ? 0 : 1 + Math.max(below[left[node]], below[right[node]]);
        }
        return below[0];
    }

    public double predict(double[] features) {
        int node = 0;
        while (feature[node] != LEAF) {
            node = features[feature[node]] <= threshold[node] ? left[node] : right[node];
        }
        return value[node];
    }
}
