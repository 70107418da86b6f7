package dev.compileml4j.formats.binding;

import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.WeightedTree;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.ValueSet;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the numeric features that may have been true and false in training. A library turns those into 1 and 0, and its
 * file shows it only in the trees, which cut such a feature in one place, between the two.
 */
final class TwoValuedFeatures {
    private TwoValuedFeatures() {}

    static BitSet of(SourceModel model) {
        BitSet twoValued = new BitSet();
        twoValued.set(0, model.features().size());
        Map<Integer, ValueSet> firstCuts = new HashMap<>();
        for (WeightedTree term : model.trees()) {
            for (int at = 0; at < term.tree().nodeCount(); at++) {
                if (term.tree().node(at) instanceof SourceNode.Branch<Integer> branch
                        && twoValued.get(branch.split().feature())
                        && cutsValues(branch.split().left())) {
                    ValueSet left = branch.split().left();
                    ValueSet withZero = left.contains(0) ? left : left.complement();
                    ValueSet first = firstCuts.computeIfAbsent(branch.split().feature(), feature -> withZero);
                    twoValued.set(branch.split().feature(), !withZero.contains(1) && areEqual(first, withZero));
                }
            }
        }
        return twoValued;
    }

    /** Other splits only part the gaps from the rest. */
    private static boolean cutsValues(ValueSet left) {
        return !left.isEmpty() && !left.complement().isEmpty();
    }

    private static boolean areEqual(ValueSet one, ValueSet other) {
        return one.and(other.complement()).isEmpty()
                && other.and(one.complement()).isEmpty();
    }
}
