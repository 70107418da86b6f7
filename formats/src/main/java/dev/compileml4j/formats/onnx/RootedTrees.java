package dev.compileml4j.formats.onnx;

import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The trees of a TreeEnsemble operator, which lists splits and leaves apart. A negative place is leaf {@code ~place}. */
final class RootedTrees {
    private static final int BRANCH_MEMBER = 6;

    private final OnnxOperator ensemble;
    private final NumberList modes;
    private final Map<Integer, ValueSet> members = new HashMap<>();

    RootedTrees(OnnxOperator ensemble) {
        this.ensemble = ensemble;
        modes = ensemble.numbers("nodes_modes");
        // One run of values for each membership test, in the order of the nodes, each ended by NaN.
        NumberList values = ensemble.numbers("membership_values");
        for (int at = 0, start = 0; at < modes.size(); at++) {
            if (modes.integer(at) == BRANCH_MEMBER) {
                int end = start;
                while (end < values.size() && !Double.isNaN(values.number(end))) {
                    end++;
                }
                ModelLimit.CATEGORIES.check(end - start);
                members.put(at, ValueSet.of(values.slice(start, end - start)));
                start = end + 1;
            }
        }
    }

    List<SourceTree> read(ModelBuilder builder) {
        NumberList roots = ensemble.numbers("tree_roots");
        return IntStream.range(0, roots.size())
                .mapToObj(tree -> builder.tree(index(roots, tree), this::node))
                .toList();
    }

    private SourceNode<Integer> node(int at) {
        if (at < 0) {
            if (ensemble.numbers("leaf_targetids").flag(~at)) {
                throw ModelRefusal.corrupt("leaf " + ~at + " belongs to no output");
            }
            return new SourceNode.Leaf<>(ensemble.numbers("leaf_weights").number(~at));
        }
        int feature = ensemble.numbers("nodes_featureids").integer(at);
        NumberList missingIsTrue = ensemble.numbers("nodes_missing_value_tracks_true");
        boolean missing = missingIsTrue.size() > 0 && missingIsTrue.flag(at);
        ValueSet set = members.get(at);
        Split split = set != null
                ? new Split(feature, set, missing)
                : BranchMode.numbered(modes.integer(at))
                        .split(feature, ensemble.numbers("nodes_splits").number(at), missing);
        return new SourceNode.Branch<>(
                split,
                child(at, "nodes_truenodeids", "nodes_trueleafs"),
                child(at, "nodes_falsenodeids", "nodes_falseleafs"));
    }

    private int child(int at, String ids, String leafFlags) {
        int id = index(ensemble.numbers(ids), at);
        return ensemble.numbers(leafFlags).flag(at) ? ~id : id;
    }

    private static int index(NumberList ids, int at) {
        if (ids.integer(at) < 0) {
            throw ModelRefusal.corrupt("a node's id is negative");
        }
        return ids.integer(at);
    }
}
