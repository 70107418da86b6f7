package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.tables.FeatureTable;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Scores and attributes one row, for any artifact. NaN in a row stands for the baseline. */
public final class RowEngine {
    private static final int INDEX_BUDGET_BYTES = 8 << 20;
    private static final int FEWEST_CORNERS_FOR_GRID = 5;
    /** Of a feature's thresholds and terms together. With more, one search for its bin costs less than comparing. */
    private static final int MOST_TESTS_OF_SPARSE = 10;
    /** Fewer do not repay a second way of working. */
    private static final int FEWEST_SPARSE = 10;

    final double[] baseline;
    final Binner[] binners;
    /** The features that are not sparse. */
    private final int[] searched;

    private final long[][] effectsMicro;
    private final long baseMicro;
    private final Grids grids;
    private final TermSieve[] sieves;
    private final SparseTerms sparseTerms;
    private final DeepTrees deepTrees;
    private final boolean hasDeepTrees;
    private final long baselineMicro;

    public RowEngine(ModelTables tables, List<Double> baselineRow) {
        List<FeatureTable> features = tables.features();
        Interactions interactions = new Interactions(tables, FEWEST_CORNERS_FOR_GRID);
        BitSet sparse = sparseFeatures(features, interactions);
        Predicate<CornerTerm> isSparse = term -> sparse.get(term.first()) || sparse.get(term.second());
        baseline = baselineRow.stream().mapToDouble(Double::doubleValue).toArray();
        binners = binners(features, sparse);
        searched =
                IntStream.range(0, features.size()).filter(j -> !sparse.get(j)).toArray();
        effectsMicro = features.stream().map(FeatureTable::effectsMicro).toArray(long[][]::new);
        baseMicro = tables.baseMicro();
        grids = interactions.grids;
        sieves = TermSieve.of(
                Arrays.stream(interactions.terms).filter(isSparse.negate()).toArray(CornerTerm[]::new), features);
        sparseTerms = new SparseTerms(
                features,
                sparse,
                Arrays.stream(interactions.terms).filter(isSparse).toList());
        deepTrees = new DeepTrees(tables.deepTrees(), baseline);
        hasDeepTrees = !tables.deepTrees().isEmpty();
        baselineMicro = baseMicro + deepTrees.scoreMicro(baseline);
    }

    /** Those that are seldom tested, and whose bins no grid needs. */
    private static BitSet sparseFeatures(List<FeatureTable> features, Interactions interactions) {
        int[] tests = features.stream().mapToInt(table -> table.binCount() - 1).toArray();
        for (CornerTerm term : interactions.terms) {
            tests[term.first()]++;
            tests[term.second()]++;
        }
        BitSet sparse = new BitSet();
        IntStream.range(0, tests.length)
                .filter(j -> tests[j] <= MOST_TESTS_OF_SPARSE)
                .forEach(sparse::set);
        Arrays.stream(interactions.grids.first).forEach(sparse::clear);
        Arrays.stream(interactions.grids.second).forEach(sparse::clear);
        return sparse.cardinality() >= FEWEST_SPARSE ? sparse : new BitSet();
    }

    private static Binner[] binners(List<FeatureTable> features, BitSet sparse) {
        Binner[] binners = new Binner[features.size()];
        int indexesLeft = INDEX_BUDGET_BYTES / Binner.INDEX_BYTES;
        for (int j = 0; j < binners.length; j++) {
            FeatureTable table = features.get(j);
            binners[j] = new Binner(table.thresholds(), table.baselineBin(), indexesLeft > 0 && !sparse.get(j));
            indexesLeft -= binners[j].indexed() ? 1 : 0;
        }
        return binners;
    }

    public RowScratch newScratch() {
        return new RowScratch(binners.length, sparseTerms.words(), hasDeepTrees);
    }

    /** The raw score of the baseline row. */
    public long baselineMicro() {
        return baselineMicro;
    }

    /** The raw score alone, with no contributions. */
    public long rawMicro(double[] row, RowScratch scratch) {
        int[] bins = scratch.bins;
        long raw = baseMicro;
        for (int j : searched) {
            int bin = binners[j].bin(row[j]);
            bins[j] = bin;
            raw += effectsMicro[j][bin];
        }
        raw += grids.sumMicro(bins);
        for (TermSieve sieve : sieves) {
            raw += sieve.sumMicro(scratch);
        }
        return raw + sparseTerms.sumMicro(row, scratch) + deepTrees.scoreMicro(row);
    }

    /** Fills in every feature's contribution, and returns the raw score. */
    public long attribute(double[] row, long[] halfMicro, RowScratch scratch) {
        int[] bins = scratch.bins;
        long raw = baseMicro;
        Arrays.fill(halfMicro, 0, bins.length, 0);
        for (int j : searched) {
            int bin = binners[j].bin(row[j]);
            long effect = effectsMicro[j][bin];
            bins[j] = bin;
            halfMicro[j] = 2 * effect;
            raw += effect;
        }
        raw += grids.share(bins, halfMicro);
        for (TermSieve sieve : sieves) {
            raw += sieve.share(scratch, halfMicro);
        }
        return raw + sparseTerms.share(row, scratch, halfMicro) + deepTrees.attribute(row, halfMicro, scratch);
    }
}
