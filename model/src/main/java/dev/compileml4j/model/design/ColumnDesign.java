package dev.compileml4j.model.design;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a modeller set by hand for one column. Whatever is empty is left to the learner.
 *
 * @param cuts of a number, ascending; each bin is up to and including its cut, and an empty list makes one bin
 * @param groups of a category, the labels that share a line; each label that is not named is left to the learner
 * @param points one for each bin between the cuts, or for each group; higher is safer
 * @param special by code; a code that is absent is {@link Treatment.Rule#LEARNED}
 * @param specialNames by code, what people call it
 */
public record ColumnDesign(
        Optional<List<Double>> cuts,
        List<List<String>> groups,
        List<Integer> points,
        Treatment missing,
        Map<Double, Treatment> special,
        Map<Double, String> specialNames) {
    public static final int MOST_BINS = 1024;

    public static final ColumnDesign AUTOMATIC =
            new ColumnDesign(Optional.empty(), List.of(), List.of(), Treatment.Rule.LEARNED, Map.of(), Map.of());

    public ColumnDesign {
        cuts = cuts.map(List::copyOf);
        groups = groups.stream().map(List::copyOf).toList();
        points = List.copyOf(points);
        special = Collections.unmodifiableMap(new TreeMap<>(special));
        specialNames = Collections.unmodifiableMap(new TreeMap<>(specialNames));
    }

    /** Whether the modeller set the bins, so that the learner neither merges them nor drops the column. */
    public boolean hasOwnBins() {
        return cuts.isPresent() || !groups.isEmpty();
    }

    public boolean takesTheWorst() {
        return missing == Treatment.Rule.WORST || special.containsValue(Treatment.Rule.WORST);
    }

    public Treatment treatmentOf(double specialCode) {
        return special.getOrDefault(specialCode, Treatment.Rule.LEARNED);
    }
}
