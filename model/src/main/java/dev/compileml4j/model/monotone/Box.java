package dev.compileml4j.model.monotone;

import dev.compileml4j.runtime.spec.Tree;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** The rows that reach a node: a range for each feature that its path tests. */
record Box(Map<Integer, Range> ranges) {
    static final Box EVERYTHING = new Box(Map.of());
    private static final Range ANY = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    /** Both ends are included. */
    record Range(double low, double high) {
        boolean contains(double value) {
            return low <= value && value <= high;
        }
    }

    Range range(int feature) {
        return ranges.getOrDefault(feature, ANY);
    }

    Box with(int feature, double low, double high) {
        Map<Integer, Range> changed = new HashMap<>(ranges);
        changed.put(feature, new Range(low, high));
        return new Box(changed);
    }

    /** Visits each node from this one down that some row of the box reaches, with those rows. */
    void descend(Tree tree, int node, ObjIntConsumer<Box> visitor) {
        visitor.accept(this, node);
        if (tree.isLeaf(node)) {
            return;
        }
        int feature = tree.feature(node);
        double threshold = tree.threshold(node);
        Range range = range(feature);
        if (range.low <= threshold) {
            with(feature, range.low, Math.min(range.high, threshold)).descend(tree, tree.left(node), visitor);
        }
        if (range.high > threshold) {
            with(feature, Math.max(range.low, Math.nextUp(threshold)), range.high)
                    .descend(tree, tree.right(node), visitor);
        }
    }

    /** Visits the leaves among the nodes of {@link #descend}. */
    void leaves(Tree tree, int node, ObjIntConsumer<Box> visitor) {
        descend(tree, node, (box, at) -> {
            if (tree.isLeaf(at)) {
                visitor.accept(box, at);
            }
        });
    }

    /** The row of the box that is nearest to a given row. */
    double[] nearest(double[] row) {
        double[] moved = row.clone();
        ranges.forEach((feature, range) -> moved[feature] = Math.max(range.low, Math.min(range.high, row[feature])));
        return moved;
    }

    boolean containsApartFrom(double[] row, int feature, int otherFeature) {
        return ranges.entrySet().stream()
                .allMatch(entry -> entry.getKey() == feature
                        || entry.getKey() == otherFeature
                        || entry.getValue().contains(row[entry.getKey()]));
    }
}
