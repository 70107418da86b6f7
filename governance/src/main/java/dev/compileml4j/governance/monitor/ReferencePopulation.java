package dev.compileml4j.governance.monitor;

import dev.compileml4j.stats.binning.LabelBuckets;
import java.util.List;
import java.util.Map;

/**
 * What current rows are compared with.
 *
 * @param segments by {@link Segments#keyOf key}; empty unless it is a table with the segment column
 * @param bins by feature; an empty list if the features' values are not known
 */
record ReferencePopulation(
        SourceFacts facts, PopulationProfile whole, Map<String, PopulationProfile> segments, List<PsiBins> bins) {
    List<LabelBuckets> buckets() {
        return bins.stream().flatMap(each -> each.buckets().stream()).toList();
    }
}
