package dev.compileml4j.compiler.fit;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.runtime.engine.RowEngine;
import dev.compileml4j.runtime.engine.RowScratch;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Sampling;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One feature over the training rows.
 *
 * @param meanImpact the mean size of its contribution, in points, over an evenly spaced sample
 */
public record FeatureProfile(double meanImpact, Provenance.BaselineShare shares) {
    private static final int EXPLAINED_ROWS = 2000;

    public String name() {
        return shares.feature();
    }

    static List<FeatureProfile> of(
            Features features, RowEngine engine, FeatureRows rows, Sampling sampling, FoldPool pool) {
        long[] below = new long[features.count()];
        long[] above = new long[features.count()];
        pool.eachColumn(features.inputs().size(), rows.size(), input -> {
            double[][] values = rows.ofInput(input);
            for (int each = 0; each < values.length; each++) {
                int feature = features.inputs().get(input).features().get(each);
                double baseline = features.baseline().get(feature);
                below[feature] = recordsBeyond(baseline, -1, values[each], sampling.counts());
                above[feature] = recordsBeyond(baseline, 1, values[each], sampling.counts());
            }
        });
        double[] impacts = meanImpacts(features.count(), engine, rows, sampling);
        double size = (double) sampling.records();
        return IntStream.range(0, features.count())
                .mapToObj(feature -> new FeatureProfile(
                        impacts[feature],
                        new Provenance.BaselineShare(
                                features.names().get(feature),
                                below[feature] / size,
                                (size - below[feature] - above[feature]) / size)))
                .toList();
    }

    /** The side is 1 for above the baseline, and -1 for below it. */
    private static long recordsBeyond(double baseline, int side, double[] values, double[] counts) {
        long records = 0;
        for (int row = 0; row < values.length; row++) {
            records += (side * values[row] > side * baseline ? 1 : 0) * (long) counts[row];
        }
        return records;
    }

    private static double[] meanImpacts(int features, RowEngine engine, FeatureRows rows, Sampling sampling) {
        long records = sampling.records();
        long sample = Math.min(EXPLAINED_ROWS, records);
        double halfMicroPerPoint = 2.0 * LatentMap.MICRO_PER_POINT;
        double[] impacts = new double[features];
        long[] halfMicro = new long[features];
        RowScratch scratch = engine.newScratch();
        int row = -1;
        double passed = 0;
        for (long taken = 0; taken < sample; taken++) {
            while (passed <= (double) taken * records / sample) {
                passed += sampling.counts()[++row];
            }
            engine.attribute(rows.get(row), halfMicro, scratch);
            for (int feature = 0; feature < features; feature++) {
                impacts[feature] += Math.abs(halfMicro[feature]) / halfMicroPerPoint / sample;
            }
        }
        return impacts;
    }
}
