package dev.compileml4j.stats.binning;

import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.Folds;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/** Training data with its folds, and the fine bins made so far, which the learner and the yardsticks share. Thread-safe. */
public final class FoldedData {
    private record Request(String column, OptionalInt thresholdDecimals) {}

    private final Dataset data;
    private final long seed;
    private final Folds folds;
    private final Map<Request, NumberBins> fineBins = new ConcurrentHashMap<>();

    public FoldedData(Dataset data, long seed) {
        this.data = data;
        this.seed = seed;
        folds = new Folds(data, seed);
    }

    public Dataset data() {
        return data;
    }

    /** That which dealt the folds. */
    public long seed() {
        return seed;
    }

    public Folds folds() {
        return folds;
    }

    /** Of one of the data's columns. */
    public NumberBins fineBins(Column.Numbers column, BinningRules rules) {
        Request request = new Request(column.name(), rules.thresholdDecimals());
        // Binning inside computeIfAbsent would hold up the threads that bin other columns.
        NumberBins bins = fineBins.get(request);
        if (bins == null) {
            bins = NumberBins.fine(column, folds, rules);
            fineBins.put(request, bins);
        }
        return bins;
    }
}
