package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.stats.logistic.LeafRouting;
import java.util.Arrays;
import java.util.List;

/** One of a fit's trees, laid out to score many training rows at once by their bins. */
final class RoutedTree {
    private final LeafRouting routing = new LeafRouting();
    private final double[] valueOfLeaf;

    RoutedTree(DecisionTree tree, List<CellAxis> axes) {
        valueOfLeaf = new double[1 << tree.depth()];
        lay(tree, 0, axes);
    }

    private void lay(DecisionTree node, int leaf, List<CellAxis> axes) {
        if (node instanceof DecisionTree.Split split) {
            CellAxis axis = axes.get(split.feature());
            int[] goesLeft = new int[axis.column().bins()];
            Arrays.setAll(goesLeft, bin -> axis.cutAbove(axis.cellOfBin(bin)) <= split.threshold() ? 1 : 0);
            int right = routing.split(leaf, axis.column().binOfRow(), goesLeft);
            lay(split.left(), leaf, axes);
            lay(split.right(), right, axes);
        } else {
            valueOfLeaf[leaf] = ((DecisionTree.Leaf) node).value();
        }
    }

    /** Adds its leaves to the log-odds of a run of rows. */
    void addTo(double[] logOdds, int firstRow) {
        for (int from = 0; from < logOdds.length; from += LeafRouting.BLOCK_ROWS) {
            int count = Math.min(LeafRouting.BLOCK_ROWS, logOdds.length - from);
            byte[] leaves = routing.leaves(firstRow + from, firstRow + from + count);
            for (int at = 0; at < count; at++) {
                logOdds[from + at] += valueOfLeaf[leaves[at] & 0xff];
            }
        }
    }
}
