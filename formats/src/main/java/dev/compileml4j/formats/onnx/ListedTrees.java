package dev.compileml4j.formats.onnx;

import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The trees of a TreeEnsembleRegressor or TreeEnsembleClassifier: one list of all nodes, a tree's together and its root
 * first, and one list of the leaves' votes. A place is a position in the list of nodes.
 */
final class ListedTrees {
    private final NumberList treeIds;
    private final NumberList features;
    private final NumberList values;
    private final NumberList trueIds;
    private final NumberList falseIds;
    private final NumberList missingIsTrue;
    private final List<String> modes;
    private final double[] leafValues;

    /** By tree id, in the order of the list. */
    private final Map<Integer, Span> spans = new LinkedHashMap<>();

    /** For each span, sorted: a node's id in the high half and its position in the low. */
    private final long[] idsAndPositions;

    private record Span(int start, int end) {}

    ListedTrees(OnnxOperator ensemble) {
        modes = ensemble.texts("nodes_modes");
        int count = modes.size();
        treeIds = ensemble.numbers("nodes_treeids").ofSize(count);
        features = ensemble.numbers("nodes_featureids").ofSize(count);
        values = ensemble.numbers("nodes_values").ofSize(count);
        trueIds = ensemble.numbers("nodes_truenodeids").ofSize(count);
        falseIds = ensemble.numbers("nodes_falsenodeids").ofSize(count);
        missingIsTrue = ensemble.numbers("nodes_missing_value_tracks_true");
        leafValues = new double[count];
        idsAndPositions = new long[count];
        index(ensemble.numbers("nodes_nodeids").ofSize(count));
    }

    private void index(NumberList nodeIds) {
        int start = 0;
        for (int at = 0; at < modes.size(); at++) {
            idsAndPositions[at] = ((long) nodeIds.integer(at) << Integer.SIZE) | at;
            if (at + 1 == modes.size() || treeIds.integer(at + 1) != treeIds.integer(at)) {
                if (spans.put(treeIds.integer(at), new Span(start, at + 1)) != null) {
                    throw ModelRefusal.corrupt("the nodes of tree " + treeIds.integer(at) + " are not listed together");
                }
                ModelLimit.TREES.check(spans.size());
                Arrays.sort(idsAndPositions, start, at + 1);
                start = at + 1;
            }
        }
    }

    private int position(int treeId, int nodeId) {
        Span span = spans.getOrDefault(treeId, new Span(0, 0));
        int found = Arrays.binarySearch(idsAndPositions, span.start, span.end, (long) nodeId << Integer.SIZE);
        int first = found >= 0 ? found : ~found;
        if (!hasId(first, span, nodeId) || hasId(first + 1, span, nodeId)) {
            throw ModelRefusal.corrupt("tree " + treeId + " does not have exactly one node " + nodeId);
        }
        return (int) idsAndPositions[first];
    }

    private boolean hasId(int index, Span span, int nodeId) {
        return index < span.end && idsAndPositions[index] >> Integer.SIZE == nodeId;
    }

    /** The trees, with the votes for one class or target. The prefix of their attributes is "class" or "target". */
    List<SourceTree> read(OnnxOperator ensemble, String prefix, int output, ModelBuilder builder) {
        NumberList weights = ensemble.numbers(prefix + "_weights");
        NumberList trees = ensemble.numbers(prefix + "_treeids").ofSize(weights.size());
        NumberList nodes = ensemble.numbers(prefix + "_nodeids").ofSize(weights.size());
        NumberList outputs = ensemble.numbers(prefix + "_ids").ofSize(weights.size());
        if (weights.size() == 0) {
            throw ModelRefusal.corrupt("the ensemble has no " + prefix + "_weights");
        }
        for (int vote = 0; vote < weights.size(); vote++) {
            int leaf = position(trees.integer(vote), nodes.integer(vote));
            if (!modes.get(leaf).equals("LEAF") || outputs.integer(vote) < 0 || outputs.integer(vote) > output) {
                throw ModelRefusal.corrupt(
                        "entry " + vote + " of " + prefix + "_weights belongs to no leaf or no output");
            }
            leafValues[leaf] += outputs.integer(vote) == output ? weights.number(vote) : 0;
        }
        List<SourceTree> read = new ArrayList<>();
        spans.values().forEach(span -> read.add(builder.tree(span.start, this::node)));
        return read;
    }

    private SourceNode<Integer> node(int at) {
        if (modes.get(at).equals("LEAF")) {
            return new SourceNode.Leaf<>(leafValues[at]);
        }
        Split split = split(at);
        int otherwise = child(falseIds, at);
        // Converters write a category set as a chain of equality tests that share their true branch.
        for (int length = 1; continuesSet(at, otherwise); length++) {
            ModelLimit.DEPTH.check(length);
            Split next = split(otherwise);
            split = new Split(split.feature(), split.left().or(next.left()), split.missingLeft() || next.missingLeft());
            otherwise = child(falseIds, otherwise);
        }
        return new SourceNode.Branch<>(split, child(trueIds, at), otherwise);
    }

    private boolean continuesSet(int first, int next) {
        return modes.get(first).equals("BRANCH_EQ")
                && modes.get(next).equals("BRANCH_EQ")
                && features.integer(first) == features.integer(next)
                && trueIds.integer(first) == trueIds.integer(next);
    }

    private int child(NumberList ids, int at) {
        return position(treeIds.integer(at), ids.integer(at));
    }

    private Split split(int at) {
        boolean missing = missingIsTrue.size() > 0 && missingIsTrue.flag(at);
        return BranchMode.named(modes.get(at)).split(features.integer(at), values.number(at), missing);
    }
}
