package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.stats.logistic.RowBins;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The features of one fit in the order of its model: each column's own, then its flags. */
final class FeatureAxes {
    /** So many rows pass through all the trees together, and stay in the processor's cache. */
    private static final int BLOCK_ROWS = 2048;

    private final List<CellAxis> axes;
    private final Map<CellAxis.Feature, Integer> index = new HashMap<>();

    FeatureAxes(List<CellAxis> axes) {
        this.axes = List.copyOf(axes);
        axes.forEach(axis -> index.put(axis.feature(), index.size()));
    }

    List<CellAxis> all() {
        return axes;
    }

    /** The axis may have coarser cells than the feature's own. */
    int indexOf(CellAxis axis) {
        return indexOf(axis.feature());
    }

    int indexOf(CellAxis.Feature feature) {
        return Objects.requireNonNull(index.get(feature));
    }

    /** The same features, each changed in some way that keeps its place. */
    FeatureAxes map(UnaryOperator<CellAxis> change) {
        return new FeatureAxes(axes.stream().map(change).toList());
    }

    /** For the rows from {@code start} up to {@code end}. */
    double[] predict(TreeEnsemble trees, int start, int end) {
        double[] logOdds = new double[end - start];
        Arrays.fill(logOdds, trees.base());
        List<double[]> byBin = trees.trees().stream().map(this::leafOfBin).toList();
        for (int from = start; from < end; from += BLOCK_ROWS) {
            int to = Math.min(end, from + BLOCK_ROWS);
            int[] rows = IntStream.range(from, to).toArray();
            for (int index = 0; index < byBin.size(); index++) {
                DecisionTree tree = trees.trees().get(index);
                if (byBin.get(index).length == 0) {
                    addLeaves(tree, rows, 0, rows.length, logOdds, start);
                } else {
                    RowBins bins = axes.get(((DecisionTree.Split) tree).feature())
                            .column()
                            .binOfRow();
                    double[] leaves = byBin.get(index);
                    for (int row = from; row < to; row++) {
                        logOdds[row - start] += leaves[bins.at(row)];
                    }
                }
            }
        }
        return logOdds;
    }

    /** Most trees read one feature, and are a table by its column's bins. Empty for the others. */
    private double[] leafOfBin(DecisionTree tree) {
        int[] read = tree.features().distinct().toArray();
        if (read.length != 1) {
            return new double[0];
        }
        CellAxis axis = axes.get(read[0]);
        double[] features = new double[axes.size()];
        double[] leaves = new double[axis.column().bins()];
        for (int bin = 0; bin < leaves.length; bin++) {
            features[read[0]] = axis.cutAbove(axis.cellOfBin(bin));
            leaves[bin] = tree.predict(features);
        }
        return leaves;
    }

    private void addLeaves(DecisionTree tree, int[] rows, int from, int to, double[] logOdds, int start) {
        if (tree instanceof DecisionTree.Split split) {
            int middle = axes.get(split.feature()).partition(split.threshold(), rows, from, to);
            addLeaves(split.left(), rows, from, middle, logOdds, start);
            addLeaves(split.right(), rows, middle, to, logOdds, start);
            return;
        }
        double value = ((DecisionTree.Leaf) tree).value();
        for (int index = from; index < to; index++) {
            logOdds[rows[index] - start] += value;
        }
    }
}
