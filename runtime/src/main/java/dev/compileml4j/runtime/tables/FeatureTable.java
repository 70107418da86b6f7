package dev.compileml4j.runtime.tables;

/**
 * One feature's main effect: how the raw score moves when this feature alone leaves its baseline.
 *
 * <p>Bin {@code b} holds the values above threshold {@code b - 1} and up to and including threshold {@code b}; the
 * first and last bins are open. Thresholds have the input precision folded in, so inputs are compared unrounded.
 */
public final class FeatureTable {
    private final double[] thresholds;
    private final int baselineBin;
    private final long[] effectMicro;

    FeatureTable(double[] thresholds, int baselineBin, long[] effectMicro) {
        this.thresholds = thresholds;
        this.baselineBin = baselineBin;
        this.effectMicro = effectMicro;
    }

    /** Increasing: every threshold at which a tree of depth 1 or 2 tests this feature. */
    public double[] thresholds() {
        return thresholds.clone();
    }

    public double threshold(int cut) {
        return thresholds[cut];
    }

    public int binCount() {
        return effectMicro.length;
    }

    public int baselineBin() {
        return baselineBin;
    }

    /** One for each bin; zero in the baseline's. */
    public long[] effectsMicro() {
        return effectMicro.clone();
    }
}
