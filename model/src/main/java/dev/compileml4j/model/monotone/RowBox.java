package dev.compileml4j.model.monotone;

import dev.compileml4j.model.trees.DecisionTree;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ObjDoubleConsumer;

/** The rows that reach a node: a range for each feature that its path tests. */
record RowBox(Map<Integer, Range> ranges) {
    static final RowBox EVERYTHING = new RowBox(Map.of());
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

    RowBox with(int feature, double low, double high) {
        Map<Integer, Range> changed = new HashMap<>(ranges);
        changed.put(feature, new Range(low, high));
        return new RowBox(changed);
    }

    /** Visits each node of the tree that some row of the box reaches, with those rows. */
    void descend(DecisionTree node, BiConsumer<RowBox, DecisionTree> visitor) {
        visitor.accept(this, node);
        if (node instanceof DecisionTree.Split split) {
            side(split.feature(), split.threshold(), false).ifPresent(left -> left.descend(split.left(), visitor));
            side(split.feature(), split.threshold(), true).ifPresent(right -> right.descend(split.right(), visitor));
        }
    }

    /** The rows above a cut, or those up to and including it, if there are any. */
    Optional<RowBox> side(int feature, double cut, boolean above) {
        Range range = range(feature);
        if (above) {
            return range.high > cut
                    ? Optional.of(with(feature, Math.max(range.low, Math.nextUp(cut)), range.high))
                    : Optional.empty();
        }
        return range.low <= cut ? Optional.of(with(feature, range.low, Math.min(range.high, cut))) : Optional.empty();
    }

    /** Visits the values of the leaves among the nodes of {@link #descend}. */
    void leaves(DecisionTree tree, ObjDoubleConsumer<RowBox> visitor) {
        descend(tree, (box, node) -> {
            if (node instanceof DecisionTree.Leaf leaf) {
                visitor.accept(box, leaf.value());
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
