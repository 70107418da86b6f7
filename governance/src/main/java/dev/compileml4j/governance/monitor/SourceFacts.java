package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.stats.inference.Proportion;
import java.util.List;
import java.util.Optional;

/**
 * What a table, a log or the record of training says of its rows as a whole.
 *
 * @param baselineRanks by feature, the share of its values under its baseline; an empty list if that is not known
 * @param inputs by input; an empty list if that is not known
 * @param gaps a sentence for each thing that this source cannot give
 */
record SourceFacts(
        RowSource source,
        Optional<String> weightColumn,
        boolean hasContributions,
        List<Optional<Double>> baselineRanks,
        List<InputRates> inputs,
        List<OddColumn> broken,
        List<String> gaps,
        List<Problem> warnings) {
    record InputRates(Proportion missing, Proportion unseen, Proportion outOfRange) {}

    Optional<Double> baselineRank(int feature) {
        return baselineRanks.isEmpty() ? Optional.empty() : baselineRanks.get(feature);
    }
}
