package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.model.provenance.TrainingPopulation;
import dev.compileml4j.model.provenance.TrainingPopulation.FeatureSpread;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.engine.Engine;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.engine.RowEngine;
import dev.compileml4j.runtime.engine.RowScratch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.binning.BinTally;
import dev.compileml4j.stats.binning.LabelBuckets;
import dev.compileml4j.stats.binning.StabilityBins;
import dev.compileml4j.stats.binning.ValueCounts;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Counts the training rows for monitoring. No value, and no bucket of labels, is recorded unless many rows share it. */
public final class PopulationRecord {
    private static final int ROWS_OF_A_BUCKET = 2 * Column.FEWEST_ROWS_OF_A_LABEL;
    private static final int MOST_BUCKETS = 256;

    /** Uneven weights often follow the outcome. So a bin's weight is recorded in steps of several rows' weights. */
    private static final int ROWS_OF_A_STEP = 4;

    private final TrainingTable table;
    private final ArtifactContent content;
    private final Map<Integer, CategoryColumn> categories = new HashMap<>();
    private final List<ValueCounts> values = new ArrayList<>();
    private final BinTally bands;
    private final double[] halfMicro;
    private double residualHalfMicro;
    private double pdPpm;
    private double weight;
    private double squaredWeight;

    /** The position is among the inputs. */
    private record CategoryColumn(LabelBuckets buckets, Column column, int position) {
        double code(double encoded, FeatureRows.Block block, int row) {
            if (!buckets.takes(encoded)) {
                return encoded;
            }
            return column instanceof Column.Labels text
                    ? buckets.codeOf(text.labels().get(text.labelOfRow()[row]))
                    : buckets.codeOf(block.written(position, row));
        }
    }

    /** Some consecutive rows, explained. The first two arrays are by feature and then by row. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    private record ExplainedRows(
            int from, double[][] values, long[][] halfMicro, long[] rawMicro, long[] residualHalfMicro) {}

    private PopulationRecord(TrainingTable table, ArtifactContent content) {
        this.table = table;
        this.content = content;
        bands = new BinTally(content.bands().labels().size());
        halfMicro = new double[content.features().count()];
        for (Input input : content.features().inputs()) {
            if (input instanceof Input.Category category) {
                Column column = table.columns().stream()
                        .filter(each -> each.name().equals(input.column()))
                        .findFirst()
                        .orElseThrow();
                categories.put(
                        input.feature(),
                        new CategoryColumn(
                                buckets(category, column),
                                column,
                                content.features().inputs().indexOf(input)));
            }
        }
        for (int feature = 0; feature < halfMicro.length; feature++) {
            CategoryColumn category = categories.get(feature);
            values.add(new ValueCounts(category == null ? 0 : category.buckets().codes()));
        }
    }

    public static TrainingPopulation of(TrainingTable table, ArtifactContent content, int threads) {
        PopulationRecord record = new PopulationRecord(table, content);
        record.count(threads);
        return record.population();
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

    private void count(int threads) {
        Engine engine = new Engine(content);
        double heaviest = Arrays.stream(table.weights()).max().orElseThrow();
        double[] weights =
                Arrays.stream(table.weights()).map(each -> each / heaviest).toArray();
        new FeatureRows(table, content.features())
                .inOrder(threads, block -> explain(block, engine.rows()), rows -> add(rows, weights, engine.grading()));
    }

    private ExplainedRows explain(FeatureRows.Block block, RowEngine engine) {
        int size = block.to() - block.from();
        ExplainedRows rows = new ExplainedRows(
                block.from(),
                new double[halfMicro.length][size],
                new long[halfMicro.length][size],
                new long[size],
                new long[size]);
        RowScratch scratch = engine.newScratch();
        long[] ofRow = new long[halfMicro.length];
        for (int at = 0; at < size; at++) {
            double[] features = block.features(block.from() + at);
            rows.rawMicro[at] = engine.attribute(features, ofRow, scratch);
            long residual = 2 * (rows.rawMicro[at] - engine.baselineMicro());
            for (int feature = 0; feature < ofRow.length; feature++) {
                rows.values[feature][at] = features[feature];
                rows.halfMicro[feature][at] = ofRow[feature];
                residual -= ofRow[feature];
            }
            rows.residualHalfMicro[at] = residual;
        }
        categories.forEach((feature, category) -> {
            double[] codes = rows.values[feature];
            Arrays.setAll(codes, at -> category.code(codes[at], block, block.from() + at));
        });
        return rows;
    }

    private void add(ExplainedRows rows, double[] weights, Grading grading) {
        for (int feature = 0; feature < halfMicro.length; feature++) {
            addFeature(feature, rows, weights);
        }
        for (int at = 0; at < rows.rawMicro.length; at++) {
            long count = (long) table.sampling().counts()[rows.from + at];
            double rowWeight = weights[rows.from + at];
            long latentMicro = grading.latentMicro(rows.rawMicro[at]);
            bands.add(grading.bandIndex(grading.latentInt(latentMicro)), count, rowWeight);
            residualHalfMicro += rowWeight * (double) rows.residualHalfMicro[at];
            pdPpm += rowWeight * grading.pdPpm(latentMicro);
            weight += rowWeight;
            squaredWeight += rowWeight * rowWeight / (double) count;
        }
    }

    private void addFeature(int feature, ExplainedRows rows, double[] weights) {
        ValueCounts counted = values.get(feature);
        double[] counts = table.sampling().counts();
        for (int at = 0; at < rows.rawMicro.length; at++) {
            counted.add(rows.values[feature][at], (long) counts[rows.from + at], weights[rows.from + at]);
            halfMicro[feature] += weights[rows.from + at] * (double) rows.halfMicro[feature][at];
        }
    }

    private TrainingPopulation population() {
        boolean even = IntStream.range(0, table.rows())
                        .mapToDouble(
                                row -> table.weights()[row] / table.sampling().counts()[row])
                        .distinct()
                        .limit(2)
                        .count()
                == 1;
        return new TrainingPopulation(
                Math.max(1, Math.rint(table.sampling().effectiveCases(table.weights()))),
                Math.round(pdPpm / weight),
                meanMicro(residualHalfMicro),
                shown(bands, even),
                IntStream.range(0, halfMicro.length)
                        .mapToObj(feature -> spread(feature, even))
                        .toList());
    }

    private FeatureSpread spread(int feature, boolean even) {
        ValueCounts counts = values.get(feature);
        CategoryColumn category = categories.get(feature);
        StabilityBins bins = category == null
                ? StabilityBins.ofNumber(counts, isFlag(feature) ? 1 : Column.FEWEST_ROWS_OF_A_LABEL)
                : codeBins(category.buckets(), counts);
        return new FeatureSpread(
                content.features().names().get(feature),
                meanMicro(halfMicro[feature]),
                bins,
                category == null ? 0 : category.buckets().count(),
                shown(bins.tally(counts), even));
    }

    private boolean isFlag(int feature) {
        return content.features().inputs().stream().noneMatch(input -> input.feature() == feature);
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
    private BinTally shown(BinTally tally, boolean even) {
        BinTally shown = new BinTally(tally.size());
        for (int bin = 0; bin < tally.size(); bin++) {
            long rows = tally.rows(bin);
            double steps = Math.rint(tally.weight(bin) * (weight / squaredWeight) / ROWS_OF_A_STEP);
            shown.add(bin, rows, even || rows == 0 ? (double) rows : ROWS_OF_A_STEP * Math.max(steps, 0.5));
        }
        return shown;
    }
}
