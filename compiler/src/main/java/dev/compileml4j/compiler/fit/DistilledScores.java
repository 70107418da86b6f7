package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.runtime.engine.Engine;
import dev.compileml4j.runtime.engine.RowScratch;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The log-odds that distilled trees give a few of the table's rows, as they are or with one cell changed. For one thread. */
final class DistilledScores {
    private static final long SAMPLE_SEED = 1;

    private final FittedModel fitted;
    private final FeatureRows rows;
    private final Map<Integer, double[]> encoded = new HashMap<>();
    private final Engine engine;
    private final RowScratch scratch;

    DistilledScores(FittedModel fitted, TrainingTable table) {
        this.fitted = fitted;
        rows = new FeatureRows(table.typedAs(fitted.features().inputs()), fitted.features());
        engine = new Engine(FittedModel.draft(fitted.model(), fitted.features()));
        scratch = engine.rows().newScratch();
    }

    /** The same rows in every run, none of which has a weight of 0. */
    static int[] sample(TrainingTable table, int size) {
        double[] weights = table.weights();
        int[] rows =
                IntStream.range(0, table.rows()).filter(row -> weights[row] > 0).toArray();
        Random random = new Random(SAMPLE_SEED);
        return rows.length <= size
                ? rows
                : IntStream.range(0, size)
                        .map(unused -> rows[random.nextInt(rows.length)])
                        .sorted()
                        .toArray();
    }

    double logOdds(int row) {
        return logOdds(row, features -> {});
    }

    double logOdds(int row, Consumer<double[]> change) {
        double[] features = encoded.computeIfAbsent(row, rows::get).clone();
        change.accept(features);
        return fitted.map()
                .margin((double) engine.rows().rawMicro(features, scratch)
                        / (double) fitted.map().microScale());
    }
}
