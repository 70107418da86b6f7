package dev.compileml4j.governance.report;

import dev.compileml4j.runtime.Batch;

/** How much one feature moves the scores of a table's rows. */
final class FeatureUsage {
    final String label;
    private final int feature;
    private double leadingWeight;
    private double absoluteHalfMicro;

    FeatureUsage(int feature, String label) {
        this.feature = feature;
        this.label = label;
    }

    void add(Batch batch, double[] weights) {
        for (int row = 0; row < weights.length; row++) {
            absoluteHalfMicro += weights[row] * (double) Math.abs(batch.impactHalfMicro(row, feature));
            leadingWeight += batch.adverseFeature(row, 0) == feature ? weights[row] : 0;
        }
    }

    /** Of the rows whose first adverse reason is this feature. */
    double leadingWeight() {
        return leadingWeight;
    }

    /** The size of the contribution, times each row's weight, summed. */
    double absoluteMicro() {
        return absoluteHalfMicro / 2;
    }
}
