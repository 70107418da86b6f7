package dev.compileml4j.formats.source;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An imported tree, in pre-order: a node's left child follows it. A plain threshold is kept in arrays, with the lower
 * values on the left, so that millions of nodes fit a small heap. Immutable once grown.
 */
public final class SourceTree {
    private static final int LEAF = -1;

    private int[] feature = new int[1];
    private int[] right = new int[1];

    /** A split's threshold, or a leaf's value: NaN where the model gives no prediction. */
    private double[] number = new double[1];

    /** The splits that are more than a threshold. */
    private @Nullable Split[] general = new Split[1];

    private final BitSet missingLeft = new BitSet();
    private int size;

    private SourceTree() {}

    static <P> SourceTree grow(P root, Function<P, SourceNode<P>> nodeAt) {
        SourceTree tree = new SourceTree();
        tree.append(root, nodeAt, 0);
        tree.resize(tree.size);
        return tree;
    }

    private <P> void append(P place, Function<P, SourceNode<P>> nodeAt, int level) {
        ModelLimit.DEPTH.check(level);
        if (size == feature.length) {
            resize(size + size / 2 + 8);
        }
        int at = size++;
        SourceNode<P> node = nodeAt.apply(place);
        if (node instanceof SourceNode.Branch<P> branch) {
            boolean mirror = branch.split().left().complement().isAtMost();
            store(at, mirror ? branch.split().mirrored() : branch.split());
            append(mirror ? branch.right() : branch.left(), nodeAt, level + 1);
            right[at] = size;
            append(mirror ? branch.left() : branch.right(), nodeAt, level + 1);
        } else {
            feature[at] = LEAF;
            number[at] = node instanceof SourceNode.Leaf<P> leaf ? leaf.value() : Double.NaN;
        }
    }

    private void store(int at, Split split) {
        feature[at] = split.feature();
        if (split.left().isAtMost() && split.asMissing().isEmpty()) {
            number[at] = split.left().threshold();
            missingLeft.set(at, split.missingLeft());
        } else {
            general[at] = split;
        }
    }

    private void resize(int capacity) {
        feature = Arrays.copyOf(feature, capacity);
        right = Arrays.copyOf(right, capacity);
        number = Arrays.copyOf(number, capacity);
        general = Arrays.copyOf(general, capacity);
    }

    public int nodeCount() {
        return size;
    }

    public SourceNode<Integer> node(int at) {
        if (feature[at] == LEAF) {
            return Double.isNaN(number[at]) ? new SourceNode.NoPrediction<>() : new SourceNode.Leaf<>(number[at]);
        }
        return new SourceNode.Branch<>(split(at), at + 1, right[at]);
    }

    SourceTree withSplits(UnaryOperator<Split> change) {
        return grow(
                0,
                at -> feature[at] == LEAF
                        ? node(at)
                        : new SourceNode.Branch<>(change.apply(split(at)), at + 1, right[at]));
    }

    Stream<Split> splits() {
        return IntStream.range(0, size).filter(at -> feature[at] != LEAF).mapToObj(this::split);
    }

    private Split split(int at) {
        Split split = general[at];
        return split != null ? split : new Split(feature[at], ValueSet.atMost(number[at]), missingLeft.get(at));
    }

    double value(double[] row) {
        int at = 0;
        while (feature[at] != LEAF) {
            double value = row[feature[at]];
            Split split = general[at];
            boolean left = split != null
                    ? split.goesLeft(value)
                    : value <= number[at] || (Double.isNaN(value) && missingLeft.get(at));
            at = left ? at + 1 : right[at];
        }
        return number[at];
    }

    /** Whether some leaf gives no prediction. */
    public boolean declinesSomewhere() {
        return IntStream.range(0, size).anyMatch(at -> feature[at] == LEAF && Double.isNaN(number[at]));
    }
}
