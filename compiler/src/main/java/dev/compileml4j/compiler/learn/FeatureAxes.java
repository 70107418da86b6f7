package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The features of one fit in the order of its model: each column's own, then its flags. */
final class FeatureAxes {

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
        for (DecisionTree tree : trees.trees()) {
            new RoutedTree(tree, axes).addTo(logOdds, start);
        }
        return logOdds;
    }
}
