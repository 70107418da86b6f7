package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.Residuals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Ordinary greedy boosting of deep trees, each on a random half of the rows and of the features. */
final class DeepFit implements Booster {
    private static final int MIN_FEATURES = 4;
    private static final int MAX_FEATURES = 32;

    private final BinModel start;
    private final Residuals residuals;
    private final List<CellAxis> axes;
    private final int depth;
    private final Random random;
    private final List<BinTree> trees = new ArrayList<>();
    private final char[] leafOfRow;
    private int keptTrees;

    /** Takes over the residuals, and continues from {@code start}. */
    DeepFit(BinModel start, Residuals residuals, List<CellAxis> axes, int depth, long seed) {
        residuals.reset(start.predict(0, residuals.rows()));
        this.start = start;
        this.residuals = residuals;
        this.axes =
                new ArrayList<>(axes.stream().filter(axis -> axis.cells() > 1).toList());
        this.depth = depth;
        random = new Random(seed);
        leafOfRow = new char[residuals.rows()];
    }

    @Override
    public void boostRound() {
        Collections.shuffle(axes, random);
        int features = Math.min(axes.size(), Math.max(MIN_FEATURES, Math.min(MAX_FEATURES, (axes.size() + 1) / 2)));
        int[] sample = IntStream.range(0, residuals.rows())
                .filter(row -> residuals.trainsOn(row) && random.nextBoolean())
                .toArray();
        BinTree tree = new TreeGrower(residuals, axes.subList(0, features), sample).grow(depth);
        trees.add(tree);
        double[] leaves = new double[1 << depth];
        int[] rows = IntStream.range(0, residuals.rows()).toArray();
        assignLeaves(tree, rows, 0, rows.length, leaves, 0, leaves.length);
        residuals.add(leafOfRow, leaves);
    }

    /** Gives a subtree the {@code slots} leaf numbers from {@code slot} on. */
    private void assignLeaves(BinTree tree, int[] rows, int from, int to, double[] leaves, int slot, int slots) {
        if (tree instanceof BinTree.Split split) {
            int middle = split.axis().partition(split.lastLeftCell(), rows, from, to);
            assignLeaves(split.left(), rows, from, middle, leaves, slot, slots / 2);
            assignLeaves(split.right(), rows, middle, to, leaves, slot + slots / 2, slots / 2);
            return;
        }
        leaves[slot] = ((BinTree.Leaf) tree).value();
        for (int index = from; index < to; index++) {
            leafOfRow[rows[index]] = (char) slot;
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

    BinModel model() {
        return start.plus(trees.subList(0, keptTrees));
    }
}
