package dev.compileml4j.export.scorecard;

import dev.compileml4j.export.problems.ExportRefusal;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import java.util.List;

/**
 * The whole model as tables. A record's {@code raw_micro} is the base, plus one entry of each feature's table, plus one
 * cell of each pair's grid. Nothing is rounded.
 *
 * @param microPerPoint the micro units in one point of the display scale
 * @param baseMicro the score of the baseline row, whose entry in every table is 0
 * @param features one for each feature, in scoring order
 * @param pairs the pairs of features that interact
 */
public record Scorecard(
        String artifactHash, long microPerPoint, long baseMicro, List<FeaturePoints> features, List<PairPoints> pairs) {
    public Scorecard {
        features = List.copyOf(features);
        pairs = List.copyOf(pairs);
    }

    /** One feature's table: {@code rawMicro} has an entry for each of the axis's bins. */
    public record FeaturePoints(Axis axis, List<Long> rawMicro) {
        public FeaturePoints {
            rawMicro = List.copyOf(rawMicro);
        }
    }

    /** What two features add together, beyond their own tables: {@code rawMicro} goes by row, then by column. */
    public record PairPoints(Axis rows, Axis columns, List<List<Long>> rawMicro) {
        public PairPoints {
            rawMicro = rawMicro.stream().map(List::copyOf).toList();
        }
    }

    /**
     * Tabulates an artifact.
     *
     * @throws ExportRefusal if a tree is deeper than 2, or the grids have more than a million cells
     */
    public static Scorecard of(Artifact artifact) {
        return new Tabulation(Artifacts.content(artifact)).scorecard(artifact.hash());
    }

    /** For people: the tables, and how to use them. */
    public String toMarkdown() {
        return ScorecardMarkdown.of(this);
    }

    /** For programs and spreadsheets: one line for each entry, with its conditions in columns. */
    public String toCsv() {
        return ScorecardCsv.of(this);
    }
}
