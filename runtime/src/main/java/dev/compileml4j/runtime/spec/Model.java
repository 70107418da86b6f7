package dev.compileml4j.runtime.spec;

import java.util.List;

/**
 * The integer ensemble. A row's raw score is the base plus the leaf that it reaches in each tree.
 *
 * @param monotoneConstraints -1, 0 or +1 for each feature as declared, not verified; empty when none are declared
 */
public record Model(
        long microScale,
        long baseMicro,
        InputPrecision inputPrecision,
        List<Tree> trees,
        List<Integer> monotoneConstraints) {
    public static final long DEFAULT_MICRO_SCALE = 1_000_000;
    /** Up to this depth, attribution leaves no residual. */
    public static final int EXACT_DEPTH = 2;

    public Model {
        trees = List.copyOf(trees);
        monotoneConstraints = List.copyOf(monotoneConstraints);
    }

    /** The depth of the deepest tree. */
    public int depth() {
        return trees.stream().mapToInt(Tree::depth).max().orElse(0);
    }

    public boolean exactAttribution() {
        return depth() <= EXACT_DEPTH;
    }
}
