package dev.compileml4j.formats.onnx;

import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import java.util.List;

/** ONNX's comparisons. The split that one makes has the true branch on the left. */
enum BranchMode {
    BRANCH_LEQ,
    BRANCH_LT,
    BRANCH_GTE,
    BRANCH_GT,
    BRANCH_EQ,
    BRANCH_NEQ;

    /** As the TreeEnsemble operator numbers them. */
    private static final List<BranchMode> NUMBERED = List.of(values());

    static BranchMode named(String name) {
        for (BranchMode mode : NUMBERED) {
            if (mode.name().equals(name)) {
                return mode;
            }
        }
        throw ModelRefusal.unsupported("a node has the mode " + ModelRefusal.quote(name));
    }

    static BranchMode numbered(int number) {
        if (number < 0 || number >= NUMBERED.size()) {
            throw ModelRefusal.unsupported("a node has the mode " + number);
        }
        return NUMBERED.get(number);
    }

    Split split(int feature, double value, boolean missingIsTrue) {
        ValueSet holds = switch (this) {
            case BRANCH_LEQ -> ValueSet.atMost(value);
            case BRANCH_LT -> ValueSet.below(value);
            case BRANCH_GTE -> ValueSet.atLeast(value);
            case BRANCH_GT -> ValueSet.above(value);
            case BRANCH_EQ -> ValueSet.of(value);
            case BRANCH_NEQ -> ValueSet.of(value).complement();
        };
        // In ONNX Runtime NaN is unequal to everything, whatever the node's flag says.
        return new Split(feature, holds, missingIsTrue || this == BRANCH_NEQ);
    }
}
