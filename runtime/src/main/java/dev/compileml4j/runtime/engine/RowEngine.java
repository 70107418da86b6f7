package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.tables.FeatureTable;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.List;

/** Scores and attributes one row, for any artifact. NaN in a row stands for the baseline. */
public final class RowEngine {
    private static final int INDEX_BUDGET_BYTES = 8 << 20;
    private static final int FEWEST_CORNERS_FOR_GRID = 5;

    final double[] baseline;
    final Binner[] binners;
    private final long[][] effectsMicro;

    private final long baseMicro;
    private final Grids grids;
    private final TermSieve[] sieves;
    private final DeepTrees deepTrees;
    private final boolean hasDeepTrees;
    private final long baselineMicro;

    public RowEngine(ModelTables tables, List<Double> baselineRow) {
        baseline = baselineRow.stream().mapToDouble(Double::doubleValue).toArray();
        binners = binners(tables.features());
        effectsMicro =
                tables.features().stream().map(FeatureTable::effectsMicro).toArray(long[][]::new);
        baseMicro = tables.baseMicro();
        Interactions interactions = new Interactions(tables, FEWEST_CORNERS_FOR_GRID);
        grids = interactions.grids;
        sieves = TermSieve.of(interactions.terms, tables.features());
        deepTrees = new DeepTrees(tables.deepTrees(), baseline);
        hasDeepTrees = !tables.deepTrees().isEmpty();
        baselineMicro = baseMicro + deepTrees.scoreMicro(baseline);
    }

    private static Binner[] binners(List<FeatureTable> features) {
        Binner[] binners = new Binner[features.size()];
        int indexesLeft = INDEX_BUDGET_BYTES / Binner.INDEX_BYTES;
        for (int j = 0; j < binners.length; j++) {
            binners[j] = new Binner(features.get(j).thresholds(), indexesLeft > 0);
            indexesLeft -= binners[j].indexed() ? 1 : 0;
        }
        return binners;
    }

    public RowScratch newScratch() {
        return new RowScratch(binners.length, hasDeepTrees);
    }

    /** The raw score of the baseline row. */
    public long baselineMicro() {
        return baselineMicro;
    }

    public long rawMicro(double[] row, RowScratch scratch) {
        return attributeTables(row, scratch.perFeature, scratch.bins) + deepTrees.scoreMicro(row);
    }

    /** Fills in every feature's contribution, and returns the raw score. */
    public long attribute(double[] row, long[] halfMicro, RowScratch scratch) {
        return attributeTables(row, halfMicro, scratch.bins) + deepTrees.attribute(row, halfMicro, scratch);
    }

    private long attributeTables(double[] row, long[] halfMicro, int[] bins) {
        long raw = baseMicro;
        for (int j = 0; j < bins.length; j++) {
            bins[j] = bin(j, row[j]);
            long effect = effectsMicro[j][bins[j]];
            halfMicro[j] = 2 * effect;
            raw += effect;
        }
        raw += grids.share(bins, halfMicro);
        for (TermSieve sieve : sieves) {
            raw += sieve.share(bins, halfMicro);
        }
        return raw;
    }

    private int bin(int feature, double value) {
        return binners[feature].bin(Double.isNaN(value) ? baseline[feature] : value);
    }
}
