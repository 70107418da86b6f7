package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.logistic.RowBins;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Ordinary greedy boosting of deep trees, each on a random half of the rows and of the features. */
final class DeepFit implements Booster {
    private static final int MIN_FEATURES = 4;
    private static final int MAX_FEATURES = 32;

    private final FeatureAxes features;
    private final Residuals residuals;
    private final List<CellAxis> axes;
    private final int depth;
    private final Random random;
    private final List<DecisionTree> trees = new ArrayList<>();

    private int keptTrees;

    /** Takes over the residuals, and continues from {@code start}. */
    DeepFit(
            TreeEnsemble start,
            Residuals residuals,
            FeatureAxes features,
            Predicate<CellAxis> maySplit,
            int depth,
            long seed) {
        residuals.reset(features.predict(start, 0, residuals.rows()));
        this.features = features;
        this.residuals = residuals;
        this.axes = new ArrayList<>(features.all().stream()
                .filter(axis -> axis.cells() > 1 && maySplit.test(axis))
                .toList());
        this.depth = depth;
        random = new Random(seed);
    }

    @Override
    public void boostRound() {
        Collections.shuffle(axes, random);
        int tried = Math.min(axes.size(), Math.max(MIN_FEATURES, Math.min(MAX_FEATURES, (axes.size() + 1) / 2)));
        int[] sample = IntStream.range(0, residuals.rows())
                .filter(row -> residuals.trainsOn(row) && random.nextBoolean())
                .toArray();
        DecisionTree tree = new TreeGrower(residuals, features, axes.subList(0, tried), sample).grow(depth);
        trees.add(tree);
        double[] leaves = new double[1 << depth];
        int[] rows = IntStream.range(0, residuals.rows()).toArray();
        byte[] leafOfRow = new byte[rows.length];
        assignLeaves(tree, rows, 0, rows.length, leafOfRow, leaves, 0, leaves.length);
        residuals.add(RowBins.of(leafOfRow, leaves.length), leaves);
    }

    /** Gives a subtree the {@code slots} leaf numbers from {@code slot} on. */
    private void assignLeaves(
            DecisionTree tree, int[] rows, int from, int to, byte[] leafOfRow, double[] leaves, int slot, int slots) {
        if (tree instanceof DecisionTree.Split split) {
            int middle = features.all().get(split.feature()).partition(split.threshold(), rows, from, to);
            assignLeaves(split.left(), rows, from, middle, leafOfRow, leaves, slot, slots / 2);
            assignLeaves(split.right(), rows, middle, to, leafOfRow, leaves, slot + slots / 2, slots / 2);
            return;
        }
        leaves[slot] = ((DecisionTree.Leaf) tree).value();
        for (int index = from; index < to; index++) {
            leafOfRow[rows[index]] = (byte) slot;
        }
    }

    @Override
    public double heldOutLoss() {
        return residuals.heldOutLoss();
    }

    @Override
    public void keep() {
        keptTrees = trees.size();
    }

    /** Those that early stopping kept. */
    List<DecisionTree> trees() {
        return trees.subList(0, keptTrees);
    }
}
