package dev.compileml4j.formats.source;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The numeric features that may have been true and false in training. A library turns those into 1 and 0, and its file
 * shows it only in the trees, which cut such a feature nowhere but between the two.
 */
public final class TwoValuedFeatures {
    private final BitSet cutElsewhere = new BitSet();
    private final BitSet cutInSeveralPlaces = new BitSet();

    public TwoValuedFeatures(SourceModel model) {
        Map<Integer, ValueSet> firstCuts = new HashMap<>();
        model.splits().filter(split -> !split.partsOnlyGaps()).forEach(split -> {
            ValueSet left = split.left();
            ValueSet withZero = left.contains(0) ? left : left.complement();
            if (withZero.contains(1)) {
                cutElsewhere.set(split.feature());
            } else if (!withZero.isSameAs(firstCuts.computeIfAbsent(split.feature(), feature -> withZero))) {
                cutInSeveralPlaces.set(split.feature());
            }
        });
    }

    /** Whether the words true and false may stand for it. Extremely randomized trees cut a flag in many places. */
    public boolean allowsWords(int feature) {
        return !cutElsewhere.get(feature);
    }

    /** Whether the trees cut it in one place at most, so that it is no ratio, and Y or N may stand for it too. */
    public boolean isPlainFlag(int feature) {
        return allowsWords(feature) && !cutInSeveralPlaces.get(feature);
    }
}
