package dev.compileml4j.model.provenance;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.ranking.RankingEstimate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What the compiler records of a compilation, as the artifact's metadata. That is hashed, so it holds no time, host, path
 * or thread count.
 *
 * @param sourceFormat the kind of model file, if one was imported
 * @param roundedTrees those whose leaves were rounded to integers: the source's, if they were kept
 */
public record Provenance(
        ModelOrigin origin,
        Optional<String> sourceFormat,
        int trees,
        int roundedTrees,
        double reasonCoverage,
        LatentMap latentMap,
        Data data,
        Optional<RankingEstimate> inSample,
        Optional<RankingEstimate> outOfSample,
        Optional<OutOfTime> outOfTime,
        Optional<YardstickGinis> yardsticks,
        BandFit bands,
        List<BaselineShare> baselineShares,
        List<UnusedColumn> unusedColumns,
        Options options) {

    /** The training table, whose digest is of its values as parsed. Its rows include the copies, and every case of an aggregated row. */
    public record Data(String sha256, long rows, long copies, Optional<OutcomeColumn> outcome) {}

    public record OutcomeColumn(String name, String badValue, Optional<String> weightColumn) {}

    /** How the bands were found, the training rows in each, and the score's Gini less the band's. */
    public record BandFit(String method, int requested, List<OutcomeCounts> outcomes, double giniLost) {
        /** The method of bands whose edges the user gave. */
        public static final String GIVEN = "explicit";
    }

    /** The shares of the training rows under a feature's baseline and at it, where those with a gap are at it. */
    public record BaselineShare(String feature, double below, double at) {}

    /** The options that cannot be read from the rest of the artifact. */
    public record Options(
            Optional<String> weightColumn,
            Optional<String> teacherColumn,
            Optional<String> entityColumn,
            Optional<String> dateColumn,
            Optional<String> countColumn,
            List<String> ignore,
            List<String> categorical,
            List<String> include,
            List<Double> specialValues,
            Map<String, Integer> monotone,
            Map<String, Double> baseline,
            double minBandShare,
            List<Double> bandPds,
            OptionalInt thresholdDecimals,
            int maxTrees,
            int depth,
            long seed) {}

    /** A recalibration, which is recorded beside the compilation. */
    public record Recalibrated(String fromHash, int rows, OutcomeColumn outcome, List<OutcomeCounts> bands) {}

    /** A policy, with the rows that it was fitted to and those among them that notices compare an applicant with. */
    public record PolicyAdded(
            String toHash, long rows, long referenceRows, Optional<String> weightColumn, Revision.Line line) {}
}
