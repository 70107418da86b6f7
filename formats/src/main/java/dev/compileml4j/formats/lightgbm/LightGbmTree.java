package dev.compileml4j.formats.lightgbm;

import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import java.util.BitSet;

/** One tree of a LightGBM text file. A negative place is the leaf {@code ~place}. */
final class LightGbmTree {
    /** LightGBM reads anything of this size or less as zero. */
    private static final double TINY = 1e-35f;

    private static final ValueSet ZERO = ValueSet.between(-TINY, TINY);
    private static final ValueSet TRUNCATED_TO_ZERO = ValueSet.above(-1).and(ValueSet.below(1));

    private static final int CATEGORICAL = 1;
    private static final int DEFAULT_LEFT = 2;
    private static final int MISSING_NONE = 0;
    private static final int MISSING_ZERO = 1;
    private static final int MISSING_NAN = 2;

    private final NumberList feature;
    private final NumberList threshold;
    private final NumberList decision;
    private final NumberList left;
    private final NumberList right;
    private final NumberList setStarts;
    private final NumberList setWords;

    private LightGbmTree(LightGbmSection section, int splits) {
        feature = section.numbers("split_feature").ofSize(splits);
        threshold = section.numbers("threshold").ofSize(splits);
        decision = section.numbers("decision_type").ofSize(splits);
        left = section.numbers("left_child").ofSize(splits);
        right = section.numbers("right_child").ofSize(splits);
        boolean hasSets = section.integer("num_cat") > 0;
        setStarts = hasSets ? section.numbers("cat_boundaries") : new NumberList("cat_boundaries");
        setWords = hasSets ? section.numbers("cat_threshold") : new NumberList("cat_threshold");
    }

    static SourceTree read(LightGbmSection section, ModelBuilder builder) {
        if (section.has("is_linear") && section.integer("is_linear") != 0) {
            throw ModelRefusal.unsupported("the model has linear models in its leaves (linear_tree)");
        }
        NumberList leaves = section.numbers("leaf_value").ofSize(section.integer("num_leaves"));
        if (leaves.size() == 1) {
            return builder.tree(0, at -> new SourceNode.Leaf<>(leaves.number(0)));
        }
        LightGbmTree tree = new LightGbmTree(section, leaves.size() - 1);
        SourceTree grown = builder.tree(
                0,
                at -> at < 0
                        ? new SourceNode.Leaf<>(leaves.number(~at))
                        : new SourceNode.Branch<>(tree.split(at), tree.left.integer(at), tree.right.integer(at)));
        if (grown.nodeCount() != 2 * leaves.size() - 1) {
            throw ModelRefusal.corrupt("a tree does not reach all of its nodes");
        }
        return grown;
    }

    private Split split(int at) {
        int type = decision.integer(at);
        int on = feature.integer(at);
        if ((type & CATEGORICAL) != 0) {
            return new Split(on, categories(threshold.integer(at)), false);
        }
        double limit = threshold.number(at);
        ValueSet values = ValueSet.atMost(limit).overriding(ZERO, limit >= 0);
        boolean defaultLeft = (type & DEFAULT_LEFT) != 0;
        return switch (type >> 2) {
            case MISSING_NONE -> new Split(on, values, limit >= 0);
            case MISSING_ZERO -> new Split(on, values, defaultLeft, ZERO);
            case MISSING_NAN -> new Split(on, values, defaultLeft);
            default -> throw ModelRefusal.corrupt("a split has the decision_type " + type);
        };
    }

    private ValueSet categories(int set) {
        int start = setStarts.integer(set);
        double[] words = setWords.slice(start, setStarts.integer(set + 1) - start);
        BitSet codes = new BitSet();
        for (int word = 0; word < words.length; word++) {
            for (int bits = (int) (long) words[word]; bits != 0; bits &= bits - 1) {
                codes.set(word * Integer.SIZE + Integer.numberOfTrailingZeros(bits));
            }
        }
        ModelLimit.CATEGORIES.check(codes.cardinality());
        return ValueSet.codes(codes.stream().asDoubleStream().toArray()).overriding(TRUNCATED_TO_ZERO, codes.get(0));
    }
}
