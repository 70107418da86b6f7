package dev.compileml4j.compiler.fit;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.runtime.engine.RowEngine;
import dev.compileml4j.runtime.engine.RowScratch;
import dev.compileml4j.runtime.spec.Features;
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

    static List<FeatureProfile> of(Features features, RowEngine engine, FeatureRows rows) {
        double[] baseline =
                features.baseline().stream().mapToDouble(Double::doubleValue).toArray();
        long[] below = new long[baseline.length];
        long[] above = new long[baseline.length];
        for (int row = 0; row < rows.size(); row++) {
            double[] values = rows.get(row);
            for (int feature = 0; feature < baseline.length; feature++) {
                below[feature] += values[feature] < baseline[feature] ? 1 : 0;
                above[feature] += values[feature] > baseline[feature] ? 1 : 0;
            }
        }
        double[] impacts = meanImpacts(baseline.length, engine, rows);
        double size = rows.size();
        return IntStream.range(0, baseline.length)
                .mapToObj(feature -> new FeatureProfile(
                        impacts[feature],
                        new Provenance.BaselineShare(
                                features.names().get(feature),
                                below[feature] / size,
                                (size - below[feature] - above[feature]) / size)))
                .toList();
    }

    private static double[] meanImpacts(int features, RowEngine engine, FeatureRows rows) {
        int sample = Math.min(EXPLAINED_ROWS, rows.size());
        double halfMicroPerPoint = 2.0 * LatentMap.MICRO_PER_POINT;
        double[] impacts = new double[features];
        long[] halfMicro = new long[features];
        RowScratch scratch = engine.newScratch();
        for (long taken = 0; taken < sample; taken++) {
            engine.attribute(rows.get((int) (taken * rows.size() / sample)), halfMicro, scratch);
            for (int feature = 0; feature < features; feature++) {
                impacts[feature] += Math.abs(halfMicro[feature]) / halfMicroPerPoint / sample;
            }
        }
        return impacts;
    }
}
