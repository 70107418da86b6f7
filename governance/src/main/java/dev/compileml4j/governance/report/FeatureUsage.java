package dev.compileml4j.governance.report;

import dev.compileml4j.runtime.Batch;
import dev.compileml4j.scoring.scan.ScoredBlock;

/** How much one feature moves the scores of a table's rows. */
final class FeatureUsage {
    final String label;
    private final int feature;
    private long leadingRows;
    private double absoluteHalfMicro;

    FeatureUsage(int feature, String label) {
        this.feature = feature;
        this.label = label;
    }

    void add(ScoredBlock block) {
        Batch batch = block.batch();
        for (int row = 0; row < block.size(); row++) {
            absoluteHalfMicro += (double) Math.abs(batch.impactHalfMicro(row, feature));
            leadingRows += batch.adverseFeature(row, 0) == feature ? 1 : 0;
        }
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
