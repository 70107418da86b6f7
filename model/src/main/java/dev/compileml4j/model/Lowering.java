package dev.compileml4j.model;

import dev.compileml4j.model.Quadrant.Side;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The one step from an additive model to the trees that an artifact holds. */
public final class Lowering {
    private Lowering() {}

    /**
     * Trees with the same sum: the main effects', the pairs', the deep trees, and the adjustments', in that order.
     *
     * @param depth 1 to write each main effect as stumps; more to fit three of its steps in a tree
     */
    public static TreeEnsemble toTrees(AdditiveModel model, int depth) {
        int stepsPerTree = stepsPerTree(depth);
        double base = model.base();
        List<DecisionTree> trees = new ArrayList<>();
        for (int feature = 0; feature < model.mains().size(); feature++) {
            MainEffect effect = model.mains().get(feature);
            int steps = effect.bins() - 1;
            base += effect.value(0);
            for (int from = 0; from < steps; from += stepsPerTree) {
                trees.add(staircase(feature, effect, from, Math.min(from + stepsPerTree, steps), effect.value(from)));
            }
        }
        model.pairs().forEach(pair -> trees.addAll(toTrees(pair)));
        trees.addAll(model.deepTrees());
        model.adjustments().forEach(adjustment -> trees.addAll(toTrees(adjustment, depth)));
        return new TreeEnsemble(base, trees);
    }

    /** How many of a main effect's steps one tree holds. */
    public static int stepsPerTree(int depth) {
        return depth == 1 ? 1 : 3;
    }

    /** A balanced tree that gives bins {@code from} to {@code to} their values, less an offset, and is flat beyond. */
    private static DecisionTree staircase(int feature, MainEffect effect, int from, int to, double offset) {
        if (from == to) {
            return new DecisionTree.Leaf(effect.value(from) - offset);
        }
        int middle = (from + to) / 2;
        return new DecisionTree.Split(
                feature,
                effect.upTo(middle),
                staircase(feature, effect, from, middle, offset),
                staircase(feature, effect, middle + 1, to, offset));
    }

    /** A tree holds two quadrants: one on each side of a cut of the first feature. */
    private static List<DecisionTree> toTrees(PairEffect pair) {
        List<DecisionTree> trees = new ArrayList<>();
        pair.quadrants().stream()
                .collect(Collectors.groupingBy(one -> one.first().cut(), TreeMap::new, Collectors.toList()))
                .forEach((cut, quadrants) -> {
                    List<DecisionTree> below = new ArrayList<>();
                    List<DecisionTree> above = new ArrayList<>();
                    for (Quadrant one : quadrants) {
                        (one.first().above() ? above : below).add(stump(pair.second(), one.second(), one.value()));
                    }
                    for (int index = 0; index < Math.max(below.size(), above.size()); index++) {
                        trees.add(
                                new DecisionTree.Split(pair.first(), cut, orZero(below, index), orZero(above, index)));
                    }
                });
        return trees;
    }

    /** One tree, or two stumps for a range that is closed at both ends. */
    public static List<DecisionTree> toTrees(RangeAdjustment adjustment, int depth) {
        int feature = adjustment.feature();
        double value = adjustment.value();
        DecisionTree upTo = DecisionTree.stump(feature, adjustment.upTo(), value, 0);
        DecisionTree above = DecisionTree.stump(feature, adjustment.above(), 0, value);
        if (Double.isInfinite(adjustment.above())) {
            return List.of(upTo);
        }
        if (Double.isInfinite(adjustment.upTo())) {
            return List.of(above);
        }
        return depth == 1
                ? List.of(above, DecisionTree.stump(feature, adjustment.upTo(), 0, -value))
                : List.of(new DecisionTree.Split(feature, adjustment.above(), new DecisionTree.Leaf(0), upTo));
    }

    private static DecisionTree stump(int feature, Side side, double value) {
        return DecisionTree.stump(feature, side.cut(), side.above() ? 0 : value, side.above() ? value : 0);
    }

    private static DecisionTree orZero(List<DecisionTree> stumps, int index) {
        return index < stumps.size() ? stumps.get(index) : new DecisionTree.Leaf(0);
    }
}
