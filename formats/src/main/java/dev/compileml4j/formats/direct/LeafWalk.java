package dev.compileml4j.formats.direct;

import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;

/** Visits the leaves of a tree that some row can reach, each with the values that lead there. */
final class LeafWalk {
    private final SourceTree tree;
    private final List<FeatureValues> possible;
    private final ObjDoubleConsumer<Map<Integer, FeatureValues>> visitor;
    private final Map<Integer, FeatureValues> tested = new LinkedHashMap<>();

    private LeafWalk(
            SourceTree tree, List<FeatureValues> possible, ObjDoubleConsumer<Map<Integer, FeatureValues>> visitor) {
        this.tree = tree;
        this.possible = possible;
        this.visitor = visitor;
    }

    /**
     * A split that all possible rows leave by one side tests nothing.
     *
     * @param possible by feature
     * @param visitor takes the features that the path tests, from the root down, in a map that changes once it returns;
     *     and the leaf's value, or NaN where there is no prediction
     */
    static void visit(
            SourceTree tree, List<FeatureValues> possible, ObjDoubleConsumer<Map<Integer, FeatureValues>> visitor) {
        new LeafWalk(tree, possible, visitor).descend(0);
    }

    private void descend(int at) {
        SourceNode<Integer> node = tree.node(at);
        if (!(node instanceof SourceNode.Branch<Integer> branch)) {
            visitor.accept(tested, node instanceof SourceNode.Leaf<Integer> leaf ? leaf.value() : Double.NaN);
            return;
        }
        int feature = branch.split().feature();
        FeatureValues earlier = tested.get(feature);
        FeatureValues arriving = earlier == null ? possible.get(feature) : earlier;
        FeatureValues left = arriving.and(FeatureValues.goingLeft(branch.split()));
        FeatureValues right = arriving.without(left);
        if (left.isEmpty() || right.isEmpty()) {
            descend(left.isEmpty() ? branch.right() : branch.left());
            return;
        }
        tested.put(feature, left);
        descend(branch.left());
        tested.put(feature, right);
        descend(branch.right());
        if (earlier == null) {
            tested.remove(feature);
        } else {
            tested.put(feature, earlier);
        }
    }
}
