package dev.compileml4j.compiler.fit;

import dev.compileml4j.runtime.engine.RowEngine;
import dev.compileml4j.runtime.engine.RowScratch;
import dev.compileml4j.stats.sample.FoldPool;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The training rows as the runtime's engine scores and explains them. The threads take a block each, and the sums are made in the
 * order of the rows, so the threads change no bit.
 */
public final class ScoredTraining {
    private static final int MOST_BLOCKS_AT_ONCE = 16;

    private final RowEngine engine;
    private final double[] weights;
    private final long[] rawMicro;
    private final double[] halfMicro;
    private double residualHalfMicro;

    private ScoredTraining(RowEngine engine, int features, double[] tableWeights) {
        this.engine = engine;
        double heaviest = Arrays.stream(tableWeights).max().orElseThrow();
        weights = Arrays.stream(tableWeights).map(weight -> weight / heaviest).toArray();
        rawMicro = new long[weights.length];
        halfMicro = new double[features];
    }

    static ScoredTraining of(RowEngine engine, int features, FeatureRows rows, double[] weights, FoldPool pool) {
        ScoredTraining scored = new ScoredTraining(engine, features, weights);
        List<Integer> starts = IntStream.iterate(0, from -> from < rows.size(), from -> from + rows.blockRows())
                .boxed()
                .toList();
        for (int first = 0; first < starts.size(); first += MOST_BLOCKS_AT_ONCE) {
            List<Integer> some = starts.subList(first, Math.min(starts.size(), first + MOST_BLOCKS_AT_ONCE));
            int row = some.get(0);
            for (long[][] block : pool.map(some, from -> scored.explain(from, rows.block(from)))) {
                for (long[] contributions : block) {
                    scored.add(row++, contributions);
                }
            }
        }
        return scored;
    }

    /** Notes the scores, and gives each row's contributions. */
    private long[][] explain(int from, double[][] block) {
        long[][] contributions = new long[block.length][halfMicro.length];
        RowScratch scratch = engine.newScratch();
        for (int at = 0; at < block.length; at++) {
            rawMicro[from + at] = engine.attribute(block[at], contributions[at], scratch);
        }
        return contributions;
    }

    private void add(int row, long[] contributions) {
        long residual = 2 * (rawMicro[row] - engine.baselineMicro());
        for (int feature = 0; feature < contributions.length; feature++) {
            halfMicro[feature] += weights[row] * (double) contributions[feature];
            residual -= contributions[feature];
        }
        residualHalfMicro += weights[row] * (double) residual;
    }

    /** By row, as a share of the heaviest. Nobody changes them. */
    double[] weights() {
        return weights;
    }

    long rawMicro(int row) {
        return rawMicro[row];
    }

    /** The sum of a feature's contributions, under those weights. */
    double halfMicro(int feature) {
        return halfMicro[feature];
    }

    /** The same of what the contributions leave unexplained. */
    double residualHalfMicro() {
        return residualHalfMicro;
    }
}
