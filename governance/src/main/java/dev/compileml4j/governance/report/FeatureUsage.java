package dev.compileml4j.governance.report;

import dev.compileml4j.model.MainEffect;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.scoring.scan.ScoredBlock;

/** How one feature's values are spread over a table's rows, and how much it moves their scores. */
final class FeatureUsage {
    final int feature;
    final String label;
    final MainEffect effect;
    private final long[] binRows;
    private final long[] levelRows;
    private long missingRows;
    private long leadingRows;
    private double absoluteHalfMicro;

    FeatureUsage(int feature, String label, MainEffect effect, int levels) {
        this.feature = feature;
        this.label = label;
        this.effect = effect;
        this.binRows = new long[effect.bins()];
        this.levelRows = new long[levels];
    }

    void add(ScoredBlock block) {
        Batch batch = block.batch();
        for (int row = 0; row < block.size(); row++) {
            absoluteHalfMicro += (double) Math.abs(batch.impactHalfMicro(row, feature));
            leadingRows += batch.adverseFeature(row, 0) == feature ? 1 : 0;
            double value = block.feature(row, feature);
            if (Double.isNaN(value)) {
                missingRows++;
                continue;
            }
            binRows[effect.binOf(value)]++;
            if (value == (int) value && value >= 0 && value < levelRows.length) {
                levelRows[(int) value]++;
            }
        }
    }

    long rowsInBin(int bin) {
        return binRows[bin];
    }

    /** The rows that have a category's code, or a flag's 0 or 1. */
    long rowsAtLevel(int code) {
        return levelRows[code];
    }

    long missingRows() {
        return missingRows;
    }

    /** The rows whose first adverse reason is this feature. */
    long leadingRows() {
        return leadingRows;
    }

    /** The size of the contribution, summed over the rows. */
    double absoluteMicro() {
        return absoluteHalfMicro / 2;
    }
}
