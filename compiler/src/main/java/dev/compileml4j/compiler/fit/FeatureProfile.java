package dev.compileml4j.compiler.fit;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.runtime.engine.RowEngine;
import dev.compileml4j.runtime.engine.RowScratch;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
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
            Features features, RowEngine engine, FeatureRows rows, Sampling sampling, int threads) {
        double[] baseline =
                features.baseline().stream().mapToDouble(Double::doubleValue).toArray();
        long[] below = new long[baseline.length];
        long[] above = new long[baseline.length];
        rows.inOrder(threads, block -> Sides.of(block, baseline, sampling), sides -> {
            Arrays.setAll(below, feature -> below[feature] + sides.below[feature]);
            Arrays.setAll(above, feature -> above[feature] + sides.above[feature]);
        });
        double[] impacts = meanImpacts(baseline.length, engine, rows, sampling);
        double size = (double) sampling.records();
        return IntStream.range(0, baseline.length)
                .mapToObj(feature -> new FeatureProfile(
                        impacts[feature],
                        new Provenance.BaselineShare(
                                features.names().get(feature),
                                below[feature] / size,
                                (size - below[feature] - above[feature]) / size)))
                .toList();
    }

    /** By feature, the records on each side of its baseline. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    private record Sides(long[] below, long[] above) {
        static Sides of(FeatureRows.Block block, double[] baseline, Sampling sampling) {
            long[] below = new long[baseline.length];
            long[] above = new long[baseline.length];
            for (int row = block.from(); row < block.to(); row++) {
                double[] values = block.features(row);
                long count = (long) sampling.counts()[row];
                for (int feature = 0; feature < baseline.length; feature++) {
                    below[feature] += values[feature] < baseline[feature] ? count : 0;
                    above[feature] += values[feature] > baseline[feature] ? count : 0;
                }
            }
            return new Sides(below, above);
        }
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
