package dev.compileml4j.model.trees;

import java.util.List;

/** A base value plus a sum of trees. */
public record FloatModel(double base, List<FloatTree> trees) {
    public FloatModel {
        trees = List.copyOf(trees);
    }

    /** Adds the trees to the base in order, for imputed features. */
    public double predict(double[] features) {
        double sum = base;
        for (FloatTree tree : trees) {
            sum += tree.predict(features);
        }
        return sum;
    }

    /** The depth of the deepest tree; 0 with no trees. */
    public int depth() {
        return trees.stream().mapToInt(FloatTree::depth).max().orElse(0);
    }
}
