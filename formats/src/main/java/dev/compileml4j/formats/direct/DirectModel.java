package dev.compileml4j.formats.direct;

import dev.compileml4j.formats.direct.CornerSum.AxisStep;
import dev.compileml4j.formats.direct.CornerSum.StepSum;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.WeightedTree;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.JsonBudget;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Limits;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.runtime.spec.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;

/**
 * Writes an imported model as an artifact's trees. Each of the source's leaves is rounded once, and all that follows is
 * exact. So for any record the sum is within half a micro unit of the source's, for each of its trees and for its base.
 */
public final class DirectModel {
    /** A node is five JSON values, and a tree six more. A tenth is left for the rest of the artifact. */
    private static final long MAX_VALUES = JsonBudget.MAX_VALUES / 10 * 9L;

    private static final int VALUES_OF_A_NODE = 5;
    private static final int VALUES_OF_A_TREE = 6;

    private final SourceRoutes routes;
    private final List<SourceAxis> axes;
    private final Features features;
    private final LatentMap map;
    private final double flagCut;

    /** A tree whose equal branches are still one object, and the nodes that it will have when written out. */
    private record SizedTree(DecisionTree tree, long nodes) {
        static SizedTree split(int feature, double cut, SizedTree left, SizedTree right) {
            long nodes = 1 + left.nodes + right.nodes;
            requireRoom(1, nodes);
            return new SizedTree(new DecisionTree.Split(feature, cut, left.tree, right.tree), nodes);
        }
    }

    /**
     * The axes and the features' inputs are in the order of the source's features.
     *
     * @param flagCut a threshold that parts 0 from 1
     */
    public DirectModel(SourceRoutes routes, List<SourceAxis> axes, Features features, LatentMap map, double flagCut) {
        this.routes = routes;
        this.axes = List.copyOf(axes);
        this.features = features;
        this.map = map;
        this.flagCut = flagCut;
    }

    /**
     * A tree in which no leaf depends on more than two columns goes into tables, whatever its depth. Any other stays a tree.
     *
     * @param depth 1 to write main effects as stumps
     * @param precision {@code FLOAT32} only if the source rounds every feature so, and no cut was rounded
     * @throws DirectObstacle if the result would pass an artifact's limits
     */
    public Model lower(int depth, InputPrecision precision) {
        SourceModel source = routes.source();
        double largestMargin = Math.max(Math.abs(routes.leastMargin()), Math.abs(routes.greatestMargin()));
        requireSmall(Math.max(largestMargin, routes.greatestMargin() - routes.leastMargin()) * microPerUnit());
        CornerSum sum = new CornerSum(features);
        List<DecisionTree> deep = new ArrayList<>();
        long deepNodes = 0;
        for (int tree = 0; tree < source.trees().size(); tree++) {
            WeightedTree term = source.trees().get(tree);
            if (routes.width(tree) <= Model.EXACT_DEPTH) {
                LeafWalk.visit(term.tree(), routes.scored(), (tested, value) -> add(sum, tested, micro(term, value)));
            } else {
                SizedTree kept = keep(term, 0, new ArrayList<>(routes.scored()));
                deep.add(kept.tree);
                deepNodes += kept.nodes;
                requireRoom(deep.size(), deepNodes);
            }
        }
        return integers(Lowering.toTrees(sum.finish().withDeepTrees(deep), depth), precision);
    }

    private double microPerUnit() {
        return Math.abs(map.slope()) * (double) map.microScale();
    }

    private long micro(WeightedTree term, double leaf) {
        double micro = term.weight() * leaf * map.slope() * (double) map.microScale();
        requireSmall(micro);
        return Rounding.rha(micro);
    }

    private void add(CornerSum sum, Map<Integer, FeatureValues> tested, long micro) {
        List<StepSum> sets = new ArrayList<>();
        tested.forEach((feature, values) -> sets.add(steps(feature, values)));
        sets.addAll(List.of(StepSum.EVERYTHING, StepSum.EVERYTHING));
        if (micro != 0) {
            sum.add(sets.get(0), sets.get(1), micro);
        }
    }

    private StepSum steps(int sourceFeature, FeatureValues values) {
        SourceAxis axis = axes.get(sourceFeature);
        Input input = features.inputs().get(sourceFeature);
        ValueSet own = axis.translate(values);
        boolean holdsBaseline = own.contains(axis.baseline());
        Map<AxisStep, Integer> signs = new HashMap<>();
        for (double cut : own.cuts()) {
            boolean holdsFarSide = own.contains(cut) == (axis.baseline() > cut);
            signs.put(new AxisStep(input.feature(), cut), holdsFarSide ? 1 : -1);
        }
        for (int flag : axis.flags(input, values, !holdsBaseline)) {
            signs.put(new AxisStep(flag, flagCut), holdsBaseline ? -1 : 1);
        }
        return new StepSum(holdsBaseline ? 1 : 0, signs);
    }

    /** Each split becomes as many tests as its set and its flags need, over copies of its two branches. */
    private SizedTree keep(WeightedTree term, int at, List<FeatureValues> arriving) {
        SourceNode<Integer> node = term.tree().node(at);
        if (!(node instanceof SourceNode.Branch<Integer> branch)) {
            long micro = micro(term, ((SourceNode.Leaf<Integer>) node).value());
            return new SizedTree(new DecisionTree.Leaf((double) micro), 1);
        }
        int feature = branch.split().feature();
        FeatureValues all = arriving.get(feature);
        FeatureValues goingLeft = FeatureValues.goingLeft(branch.split());
        if (all.and(goingLeft).isEmpty() || all.without(goingLeft).isEmpty()) {
            return keep(term, all.and(goingLeft).isEmpty() ? branch.right() : branch.left(), arriving);
        }
        arriving.set(feature, all.and(goingLeft));
        SizedTree left = keep(term, branch.left(), arriving);
        arriving.set(feature, all.without(goingLeft));
        SizedTree right = keep(term, branch.right(), arriving);
        arriving.set(feature, all);

        SourceAxis axis = axes.get(feature);
        Input input = features.inputs().get(feature);
        ValueSet own = axis.translate(goingLeft);
        double[] cuts = own.cuts();
        SizedTree test = search(input.feature(), cuts, 0, cuts.length, value -> own.contains(value) ? left : right);
        boolean baselineGoesLeft = own.contains(axis.baseline());
        for (int flag : axis.flags(input, baselineGoesLeft ? all.without(goingLeft) : all.and(goingLeft), true)) {
            test = SizedTree.split(flag, flagCut, test, baselineGoesLeft ? right : left);
        }
        return test;
    }

    /** A balanced tree over the bins {@code from} to {@code to}. */
    private static SizedTree search(int feature, double[] cuts, int from, int to, DoubleFunction<SizedTree> branchAt) {
        if (from == to) {
            return branchAt.apply(from < cuts.length ? cuts[from] : Double.POSITIVE_INFINITY);
        }
        int middle = (from + to) >>> 1;
        return SizedTree.split(
                feature,
                cuts[middle],
                search(feature, cuts, from, middle, branchAt),
                search(feature, cuts, middle + 1, to, branchAt));
    }

    private Model integers(TreeEnsemble sum, InputPrecision precision) {
        // A cut is the greatest double that rounds to its float, so rounding it gives the source's threshold back.
        DoubleUnaryOperator threshold =
                cut -> precision == InputPrecision.FLOAT32 ? Math.max((float) cut, -Double.MAX_VALUE) : cut;
        List<DecisionTree> all = sum.trees().isEmpty() ? List.of(new DecisionTree.Leaf(0)) : sum.trees();
        requireRoom(
                all.size(), all.stream().mapToLong(tree -> tree.nodes().size()).sum());
        if (sum.depth() > Limits.MAX_DEPTH) {
            throw new DirectObstacle("with its routes for gaps and categories, a tree is too deep for an artifact");
        }
        double base = (map.intercept() + map.slope() * routes.source().base()) * (double) map.microScale();
        requireSmall(Math.abs(base) + Math.abs(sum.base()));
        all.stream().flatMapToDouble(DecisionTree::leaves).forEach(leaf -> requireSmall(leaf * all.size()));
        List<Tree> trees = all.stream()
                .map(tree -> tree.map(feature -> feature, threshold).rounded(micro -> (long) micro))
                .toList();
        return new Model(map.microScale(), Rounding.rha(base) + (long) sum.base(), precision, trees, List.of());
    }

    private static void requireSmall(double micro) {
        if (!(Math.abs(micro) <= Limits.MAX_SUM_MICRO)) {
            throw new DirectObstacle(
                    "its output can be far beyond that of these rows, and too large for an artifact's integers");
        }
    }

    /** Sealing would refuse it too, but only after memory had been spent on every node. */
    private static void requireRoom(int trees, long nodes) {
        if (trees > Limits.MAX_TREES || (long) VALUES_OF_A_TREE * trees + VALUES_OF_A_NODE * nodes > MAX_VALUES) {
            throw new DirectObstacle(String.format(
                    Locale.ROOT,
                    "with its routes for gaps and categories it needs more than %,d trees or about %,d nodes, which no"
                            + " artifact holds",
                    Limits.MAX_TREES,
                    MAX_VALUES / VALUES_OF_A_NODE));
        }
    }
}
