package dev.compileml4j.governance.report;

import dev.compileml4j.governance.stats.FeatureWords;
import dev.compileml4j.governance.stats.TableRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Work;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What the report's own pass over a table gathers. It keeps nothing for each row. */
final class Census {
    private final ArtifactContent content;
    private final ModelTables tables;
    private final FeatureWords words;
    private final List<FeatureCensus> features;
    private final Examples examples;
    private final long[] bandRows;
    private final long[] bandPdPpm;

    private long rows;
    private long clampedRows;

    private Census(ArtifactContent content) {
        this.content = content;
        this.tables = ModelTables.of(content);
        this.words = new FeatureWords(content.features());
        this.features = IntStream.range(0, content.features().count())
                .mapToObj(feature -> new FeatureCensus(
                        feature,
                        tables.features().get(feature),
                        words.levels(feature).size()))
                .toList();
        this.examples = new Examples(content.model().microScale(), words);
        this.bandRows = new long[content.bands().labels().size()];
        this.bandPdPpm = new long[bandRows.length];
    }

    static Census take(Artifact artifact, TableRows rows, int threads) {
        Census census = new Census(ArtifactContent.of(artifact));
        try (ScoredTable table = rows.open(Decider.of(artifact), threads)) {
            table.forEach(Work.EXPLAIN, census::add);
        }
        return census;
    }

    private void add(ScoredBlock block) {
        Batch batch = block.batch();
        for (int row = 0; row < block.size(); row++) {
            bandRows[batch.bandIndex(row)]++;
            bandPdPpm[batch.bandIndex(row)] += batch.pdPpm(row);
            clampedRows += batch.rawMicro(row) == batch.latentMicro(row) ? 0 : 1;
            examples.add(block, row);
        }
        features.forEach(feature -> feature.add(block));
        rows += block.size();
    }

    ArtifactContent content() {
        return content;
    }

    ModelTables tables() {
        return tables;
    }

    FeatureWords words() {
        return words;
    }

    Examples examples() {
        return examples;
    }

    long rows() {
        return rows;
    }

    /** The rows whose raw score lies beyond an end of the scale. */
    long clampedRows() {
        return clampedRows;
    }

    long rowsIn(int band) {
        return bandRows[band];
    }

    /** NaN for a band with no rows. */
    double meanPd(int band) {
        return bandPdPpm[band] / 1e6 / (double) bandRows[band];
    }

    double meanPd() {
        return LongStream.of(bandPdPpm).sum() / 1e6 / (double) rows;
    }

    /** The features, by the mean size of their contribution, largest first. */
    List<FeatureCensus> drivers() {
        return features.stream()
                .sorted(Comparator.comparingDouble(feature -> -feature.absoluteMicro()))
                .toList();
    }

    /** On the display scale. */
    double points(double micro) {
        return micro / (double) content.ratio();
    }
}
