package dev.compileml4j.model.trees;

import dev.compileml4j.runtime.spec.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** An immutable tree whose leaves are not yet rounded. Features are imputed first, so it has no route for NaN. */
public sealed interface DecisionTree {

    record Leaf(double value) implements DecisionTree {}

    /** A value up to and including the threshold goes left. */
    record Split(int feature, double threshold, DecisionTree left, DecisionTree right) implements DecisionTree {}

    static DecisionTree stump(int feature, double threshold, double left, double right) {
        return new Split(feature, threshold, new Leaf(left), new Leaf(right));
    }

    /** An artifact's tree, in micro units. */
    static DecisionTree of(Tree tree) {
        return of(tree, 0);
    }

    private static DecisionTree of(Tree tree, int node) {
        return tree.isLeaf(node)
                ? new Leaf((double) tree.valueMicro(node))
                : new Split(
                        tree.feature(node),
                        tree.threshold(node),
                        of(tree, tree.left(node)),
                        of(tree, tree.right(node)));
    }

    default double predict(double[] features) {
        DecisionTree node = this;
        while (node instanceof Split split) {
            node = features[split.feature] <= split.threshold ? split.left : split.right;
        }
        return ((Leaf) node).value;
    }

    /** The most splits on a path from the root; 0 for a lone leaf. */
    default int depth() {
        return this instanceof Split split ? 1 + Math.max(split.left.depth(), split.right.depth()) : 0;
    }

    /** Each node, then those on its left, then those on its right. */
    default List<DecisionTree> nodes() {
        List<DecisionTree> nodes = new ArrayList<>();
        addTo(nodes);
        return nodes;
    }

    private void addTo(List<DecisionTree> nodes) {
        nodes.add(this);
        if (this instanceof Split split) {
            split.left.addTo(nodes);
            split.right.addTo(nodes);
        }
    }

    /** The feature of each split. */
    default IntStream features() {
        return nodes().stream().filter(Split.class::isInstance).mapToInt(node -> ((Split) node).feature);
    }

    default DoubleStream leaves() {
        return nodes().stream().filter(Leaf.class::isInstance).mapToDouble(node -> ((Leaf) node).value);
    }

    /** The same tree with each split's feature and threshold replaced. */
    default DecisionTree map(IntUnaryOperator feature, DoubleUnaryOperator threshold) {
        return this instanceof Split split
                ? new Split(
                        feature.applyAsInt(split.feature),
                        threshold.applyAsDouble(split.threshold),
                        split.left.map(feature, threshold),
                        split.right.map(feature, threshold))
                : this;
    }

    /** As an artifact holds it, in the order of {@link #nodes}. */
    default Tree rounded(DoubleToLongFunction toMicro) {
        List<DecisionTree> nodes = nodes();
        int count = nodes.size();
        int[] feature = new int[count];
        double[] threshold = new double[count];
        int[] left = new int[count];
        int[] right = new int[count];
        long[] valueMicro = new long[count];
        // Where each node's subtree ends, and so where a right sibling starts.
        int[] end = new int[count];
        for (int at = count - 1; at >= 0; at--) {
            if (nodes.get(at) instanceof Split split) {
                feature[at] = split.feature;
                threshold[at] = split.threshold;
                left[at] = at + 1;
                right[at] = end[at + 1];
                end[at] = end[right[at]];
            } else {
                feature[at] = Tree.LEAF;
                left[at] = -1;
                right[at] = -1;
                valueMicro[at] = toMicro.applyAsLong(((Leaf) nodes.get(at)).value);
                end[at] = at + 1;
            }
        }
        return new Tree(feature, threshold, left, right, valueMicro);
    }
}
