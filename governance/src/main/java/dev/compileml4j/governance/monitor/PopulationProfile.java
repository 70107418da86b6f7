package dev.compileml4j.governance.monitor;

import dev.compileml4j.governance.measure.ScoreSums;
import dev.compileml4j.stats.binning.BinTally;
import java.util.List;
import java.util.Optional;

/**
 * A population as one side of a comparison.
 *
 * @param features by feature, its rows by bin; an empty list if they are not known
 * @param scores empty if the mean score is not known
 */
record PopulationProfile(
        Population figures,
        double effectiveRows,
        BinTally bands,
        List<BinTally> features,
        Optional<ScoreSums> scores) {}
