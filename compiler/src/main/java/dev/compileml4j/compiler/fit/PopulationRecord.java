package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.model.provenance.TrainingPopulation;
import dev.compileml4j.model.provenance.TrainingPopulation.FeatureSpread;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.binning.BinTally;
import dev.compileml4j.stats.binning.LabelBuckets;
import dev.compileml4j.stats.binning.StabilityBins;
import dev.compileml4j.stats.binning.ValueCounts;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.FoldPool;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Counts the training rows for monitoring. No value, and no bucket of labels, is recorded unless many rows share it. */
public final class PopulationRecord {
    private static final int ROWS_OF_A_BUCKET = 2 * Column.FEWEST_ROWS_OF_A_LABEL;
    private static final int MOST_BUCKETS = 256;

    /** Uneven weights often follow the outcome. So a bin's weight is recorded in steps of several rows' weights. */
    private static final int ROWS_OF_A_STEP = 4;

    private final TrainingTable table;
    private final ArtifactContent content;
    private final ScoredTraining scored;
    private final BinTally bands;
    private double pdPpm;
    private double weight;
    private double squaredWeight;

    /** Whether every record has the same weight. */
    private final boolean even;

    private PopulationRecord(TrainingTable table, ArtifactContent content, ScoredTraining scored) {
        this.table = table;
        this.content = content;
        this.scored = scored;
        bands = new BinTally(content.bands().labels().size());
        double[] counts = table.sampling().counts();
        even = IntStream.range(0, table.rows())
                .allMatch(row -> table.weights()[row] / counts[row] == table.weights()[0] / counts[0]);
        Grading grading = new Grading(content);
        for (int row = 0; row < table.rows(); row++) {
            double rowWeight = scored.weights()[row];
            long latentMicro = grading.latentMicro(scored.rawMicro(row));
            bands.add(grading.bandIndex(grading.latentInt(latentMicro)), (long) counts[row], rowWeight);
            pdPpm += rowWeight * grading.pdPpm(latentMicro);
            weight += rowWeight;
            squaredWeight += rowWeight * rowWeight / counts[row];
        }
    }

    public static TrainingPopulation of(
            TrainingTable table, ArtifactContent content, ScoredTraining scored, FoldPool pool) {
        return new PopulationRecord(table, content, scored).population(pool);
    }

    private LabelBuckets buckets(Input.Category category, Column column) {
        boolean hasLabels = category instanceof Input.TextCategory
                ? column instanceof Column.Labels
                : column instanceof Column.Codes;
        double rows = category.training().map(Input.TrainingShares::other).orElse(0.0)
                * table.sampling().allCases();
        int count = (int) Math.min(MOST_BUCKETS, rows / ROWS_OF_A_BUCKET);
        return new LabelBuckets(category, hasLabels && count > 1 ? count : 0);
    }

    private TrainingPopulation population(FoldPool pool) {
        FeatureRows rows = new FeatureRows(table, content.features());
        List<Input> inputs = content.features().inputs();
        FeatureSpread[] spreads = new FeatureSpread[content.features().count()];
        pool.eachColumn(inputs.size(), rows.size(), position -> {
            Input input = inputs.get(position);
            double[][] values = rows.ofInput(position);
            spreads[input.feature()] = input instanceof Input.Category category
                    ? ofCategory(category, rows.column(position), values[0])
                    : ofNumber(input.feature(), values[0], Column.FEWEST_ROWS_OF_A_LABEL);
            for (int flag = 1; flag < values.length; flag++) {
                int feature = input.features().get(flag);
                spreads[feature] = ofNumber(feature, values[flag], 1);
            }
        });
        return new TrainingPopulation(
                Math.max(1, Math.rint(table.sampling().effectiveCases(table.weights()))),
                Math.round(pdPpm / weight),
                meanMicro(scored.residualHalfMicro()),
                shown(bands),
                List.of(spreads));
    }

    private FeatureSpread ofNumber(int feature, double[] values, int fewestRows) {
        ValueCounts counts = count(values, 0);
        return spread(feature, counts, StabilityBins.ofNumber(counts, fewestRows), 0);
    }

    /** The labels that were pooled get the codes of their buckets. */
    private FeatureSpread ofCategory(Input.Category category, Column column, double[] codes) {
        LabelBuckets buckets = buckets(category, column);
        IntToDoubleFunction bucketOfRow;
        if (column instanceof Column.Labels text) {
            bucketOfRow = row -> buckets.codeOf(text.labels().get(text.labelOfRow()[row]));
        } else {
            double[] written = Column.numbersOf(column).toArray();
            bucketOfRow = row -> buckets.codeOf(written[row]);
        }
        Arrays.setAll(codes, row -> buckets.takes(codes[row]) ? bucketOfRow.applyAsDouble(row) : codes[row]);
        ValueCounts counts = count(codes, buckets.codes());
        return spread(category.feature(), counts, codeBins(buckets, counts), buckets.count());
    }

    private ValueCounts count(double[] values, int codes) {
        ValueCounts counted = new ValueCounts(codes);
        double[] counts = table.sampling().counts();
        double[] weights = scored.weights();
        for (int row = 0; row < values.length; row++) {
            counted.add(values[row], (long) counts[row], weights[row]);
        }
        return counted;
    }

    private FeatureSpread spread(int feature, ValueCounts counts, StabilityBins bins, int buckets) {
        return new FeatureSpread(
                content.features().names().get(feature),
                meanMicro(scored.halfMicro(feature)),
                bins,
                buckets,
                shown(bins.tally(counts)));
    }

    private static StabilityBins codeBins(LabelBuckets buckets, ValueCounts counts) {
        int own = buckets.category().codes();
        IntStream full = IntStream.range(0, counts.size())
                .filter(index -> counts.value(index) >= own && counts.count(index) >= Column.FEWEST_ROWS_OF_A_LABEL)
                .map(index -> (int) counts.value(index));
        return StabilityBins.ofCodes(IntStream.concat(IntStream.range(0, own), full));
    }

    private long meanMicro(double weightedHalfMicro) {
        return Math.round(weightedHalfMicro / weight / 2);
    }

    /** Weights are in effective rows. A bin that has rows never looks empty. */
    private BinTally shown(BinTally tally) {
        BinTally shown = new BinTally(tally.size());
        for (int bin = 0; bin < tally.size(); bin++) {
            long rows = tally.rows(bin);
            double steps = Math.rint(tally.weight(bin) * (weight / squaredWeight) / ROWS_OF_A_STEP);
            shown.add(bin, rows, even || rows == 0 ? (double) rows : ROWS_OF_A_STEP * Math.max(steps, 0.5));
        }
        return shown;
    }
}
