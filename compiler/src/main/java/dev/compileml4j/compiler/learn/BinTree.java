package dev.compileml4j.compiler.learn;

import java.util.stream.Stream;

/** A tree over bins, before its features have numbers and its cuts have thresholds. */
sealed interface BinTree {
    record Leaf(double value) implements BinTree {}

    /** Cells up to and including {@code lastLeftCell} go left. */
    record Split(CellAxis axis, int lastLeftCell, BinTree left, BinTree right) implements BinTree {}

    static BinTree stump(CellAxis axis, int lastLeftCell, double left, double right) {
        return new Split(axis, lastLeftCell, new Leaf(left), new Leaf(right));
    }

    default double predict(int row) {
        BinTree node = this;
        while (node instanceof Split split) {
            node = split.axis().cellOfRow(row) <= split.lastLeftCell() ? split.left() : split.right();
        }
        return ((Leaf) node).value();
    }

    default Stream<CellAxis.Feature> features() {
        return this instanceof Split split
                ? Stream.concat(
                        Stream.of(split.axis().feature()),
                        Stream.concat(split.left().features(), split.right().features()))
                : Stream.empty();
    }
}
