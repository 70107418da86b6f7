package dev.compileml4j.formats.lightgbm;

import dev.compileml4j.formats.ModelFileException;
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

    private LightGbmTree() {}

    static SourceTree read(LightGbmSection section, ModelBuilder builder) {
        if (section.has("is_linear") && section.integer("is_linear") != 0) {
            throw ModelRefusal.unsupported("the model has linear models in its leaves (linear_tree)");
        }
        if (section.has("leaf_parent")) {
            throw tooOld();
        }
        NumberList leaves = section.numbers("leaf_value").ofSize(section.integer("num_leaves"));
        if (leaves.size() == 1) {
            return builder.tree(0, at -> new SourceNode.Leaf<>(leaves.number(0)));
        }
        int splits = leaves.size() - 1;
        NumberList feature = section.numbers("split_feature").ofSize(splits);
        NumberList threshold = section.numbers("threshold").ofSize(splits);
        NumberList decision = section.numbers("decision_type").ofSize(splits);
        NumberList left = section.numbers("left_child").ofSize(splits);
        NumberList right = section.numbers("right_child").ofSize(splits);
        boolean hasSets = section.integer("num_cat") > 0;
        NumberList setStarts = hasSets ? section.numbers("cat_boundaries") : new NumberList("cat_boundaries");
        NumberList setWords = hasSets ? section.numbers("cat_threshold") : new NumberList("cat_threshold");
        SourceTree grown = builder.tree(0, at -> {
            if (at < 0) {
                return new SourceNode.Leaf<>(leaves.number(~at));
            }
            int type = decision.integer(at);
            Split split = (type & CATEGORICAL) != 0
                    ? new Split(feature.integer(at), categories(threshold.integer(at), setStarts, setWords), false)
                    : numericSplit(feature.integer(at), threshold.number(at), type);
            return new SourceNode.Branch<>(split, left.integer(at), right.integer(at));
        });
        if (grown.nodeCount() != 2 * leaves.size() - 1) {
            throw ModelRefusal.corrupt("a tree does not reach all of its nodes");
        }
        return grown;
    }

    static ModelFileException tooOld() {
        return ModelRefusal.unsupported("the file has the layout of LightGBM 2.0 or earlier");
    }

    private static Split numericSplit(int on, double limit, int type) {
        ValueSet values = ValueSet.atMost(limit).overriding(ZERO, limit >= 0);
        boolean defaultLeft = (type & DEFAULT_LEFT) != 0;
        return switch (type >> 2) {
            case MISSING_NONE -> new Split(on, values, limit >= 0);
            case MISSING_ZERO -> new Split(on, values, defaultLeft, ZERO);
            case MISSING_NAN -> new Split(on, values, defaultLeft);
            default -> throw ModelRefusal.corrupt("a split has the decision_type " + type);
        };
    }

    private static ValueSet categories(int set, NumberList setStarts, NumberList setWords) {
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
