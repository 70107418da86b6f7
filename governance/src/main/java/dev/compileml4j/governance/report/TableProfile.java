package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Collects what only the report shows of a table: how each feature, line and sentence is used, and example rows. Its size is fixed. */
public final class TableProfile implements ScanCollector {
    final ArtifactContent content;
    /** Empty for a model that has no card. */
    final Optional<CardRows> cardRows;

    final FeatureWords words;
    final ExampleRows examples;
    final SentenceCounts sentences = new SentenceCounts();
    private final List<FeatureUsage> features = new ArrayList<>();
    private final Optional<String> weightColumn;
    private final EvidenceScan scan;
    private WeightSum all = WeightSum.NONE;
    private long clampedRows;

    public TableProfile(EvidenceScan scan) {
        this.scan = scan;
        this.content = scan.content();
        this.weightColumn = scan.weights().columnName();
        this.cardRows = Card.atBaseline(content).map(card -> new CardRows(scan, card));
        this.words = new FeatureWords(content.features());
        for (int feature = 0; feature < content.features().count(); feature++) {
            features.add(new FeatureUsage(feature, content.features().label(feature)));
        }
        this.examples = new ExampleRows(content, words);
    }

    @Override
    public void add(ScoredBlock block) {
        Batch batch = block.batch();
        double[] weights = new double[block.size()];
        for (int row = 0; row < block.size(); row++) {
            weights[row] = scan.weight(block, row);
            if (weights[row] > 0) {
                all = all.plus(weights[row]);
                clampedRows += batch.rawMicro(row) == batch.latentMicro(row) ? 0 : 1;
                examples.add(block, row, weights[row]);
                sentences.add(batch, row, weights[row]);
            }
        }
        features.forEach(feature -> feature.add(batch, weights));
        cardRows.ifPresent(counts -> counts.add(block, weights));
    }

    /** Without those of weight 0, which count in no figure. */
    long rows() {
        return all.rows();
    }

    double weight() {
        return all.weight();
    }

    /** A sentence to follow another, saying that these figures are weighted. Nothing for a table without weights. */
    String weighted(String figures) {
        return weightColumn
                .map(column -> " " + figures + " are weighted by “" + column + "”.")
                .orElse("");
    }

    /** The rows whose raw score lies beyond an end of the scale. */
    long clampedRows() {
        return clampedRows;
    }

    /** The features, by the mean size of their contribution, largest first. */
    List<FeatureUsage> drivers() {
        return features.stream()
                .sorted(Comparator.comparingDouble(feature -> -feature.absoluteMicro()))
                .toList();
    }

    /** In the lender's points, which are higher for safer, if the artifact has them. */
    double cardPoints(long micro) {
        return points((double) (content.points().isPresent() ? -micro : micro));
    }

    /** On the display scale. */
    double points(double micro) {
        return micro / (double) content.ratio();
    }
}
