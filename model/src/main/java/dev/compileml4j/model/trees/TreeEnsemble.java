package dev.compileml4j.model.trees;

import dev.compileml4j.runtime.spec.Model;
import java.util.List;

/** A base value plus a sum of trees. */
public record TreeEnsemble(double base, List<DecisionTree> trees) {
    public TreeEnsemble {
        trees = List.copyOf(trees);
    }

    /** An artifact's trees in micro units, with its input precision folded into their thresholds. */
    public static TreeEnsemble of(Model model) {
        return new TreeEnsemble(
                (double) model.baseMicro(),
                model.trees().stream()
                        .map(tree -> DecisionTree.of(tree.folded(model.inputPrecision())))
                        .toList());
    }

    /** Adds the trees to the base in order, for imputed features. */
    public double predict(double[] features) {
        double sum = base;
        for (DecisionTree tree : trees) {
            sum += tree.predict(features);
        }
        return sum;
    }

    /** The depth of the deepest tree; 0 with no trees. */
    public int depth() {
        return trees.stream().mapToInt(DecisionTree::depth).max().orElse(0);
    }
}
