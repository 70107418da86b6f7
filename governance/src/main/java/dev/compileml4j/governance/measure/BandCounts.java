package dev.compileml4j.governance.measure;

import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.read.RowOutcome;
import dev.compileml4j.stats.read.WeightColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The rows, PDs and outcomes in each band, by weight. A row of weight 0 is left out. Without weights the sums are exact, so
 * the order of rows does not matter.
 */
public final class BandCounts {
    private static final long PPM = 1_000_000;

    private final List<String> labels;
    private final WeightSum[] all;
    private final double[] pdPpm;

    // These count only the rows that have an outcome.
    private final WeightSum[] bad;
    private final WeightSum[] good;
    private final double[] predictedPpm;
    private final ExactSum squaredErrors = new ExactSum();

    public BandCounts(List<String> bandLabels) {
        labels = List.copyOf(bandLabels);
        all = new WeightSum[labels.size()];
        Arrays.fill(all, WeightSum.NONE);
        bad = all.clone();
        good = all.clone();
        pdPpm = new double[all.length];
        predictedPpm = new double[all.length];
    }

    public void add(int band, int rowPdPpm, RowOutcome outcome, double weight) {
        all[band] = all[band].plus(weight);
        pdPpm[band] += weight * rowPdPpm;
        if (outcome != RowOutcome.UNKNOWN) {
            WeightSum[] ofItsClass = outcome == RowOutcome.BAD ? bad : good;
            ofItsClass[band] = ofItsClass[band].plus(weight);
            predictedPpm[band] += weight * rowPdPpm;
            long errorPpm = outcome == RowOutcome.BAD ? PPM - rowPdPpm : rowPdPpm;
            squaredErrors.add(errorPpm * errorPpm, WeightColumn.exactly(weight));
        }
    }

    public void merge(BandCounts other) {
        for (int band = 0; band < all.length; band++) {
            all[band] = all[band].plus(other.all[band]);
            bad[band] = bad[band].plus(other.bad[band]);
            good[band] = good[band].plus(other.good[band]);
            pdPpm[band] += other.pdPpm[band];
            predictedPpm[band] += other.predictedPpm[band];
        }
        squaredErrors.add(other.squaredErrors);
    }

    public long[] rowsByBand() {
        return Stream.of(all).mapToLong(WeightSum::rows).toArray();
    }

    /** In the ladder's order. */
    public List<WeightSum> byBand() {
        return List.of(all);
    }

    public WeightSum total() {
        return sum(all);
    }

    public long rows() {
        return total().rows();
    }

    public long rows(int band) {
        return all[band].rows();
    }

    public double meanPd() {
        return DoubleStream.of(pdPpm).sum() / 1e6 / total().weight();
    }

    /** NaN for a band with no rows. */
    public double meanPd(int band) {
        return pdPpm[band] / 1e6 / all[band].weight();
    }

    /** The Gini of the band as a score; NaN without both good and bad rows. */
    public double gini() {
        return Discrimination.ofGroups(
                        Stream.of(bad).mapToDouble(WeightSum::weight).toArray(),
                        Stream.of(good).mapToDouble(WeightSum::weight).toArray())
                .gini();
    }

    /** Empty when no row has an outcome. */
    public Optional<CalibrationSummary> calibration() {
        WeightSum known = sum(bad).plus(sum(good));
        if (known.rows() == 0) {
            return Optional.empty();
        }
        List<CalibrationSummary.Band> bands = new ArrayList<>();
        for (int band = 0; band < all.length; band++) {
            double weight = bad[band].weight() + good[band].weight();
            if (weight > 0) {
                bands.add(new CalibrationSummary.Band(
                        band, labels.get(band), bad[band], good[band], predictedPpm[band] / (weight * PPM)));
            }
        }
        double predicted = DoubleStream.of(predictedPpm).sum() / (known.weight() * PPM);
        double brier = squaredErrors.value().doubleValue() / known.weight() / (PPM * PPM);
        return Optional.of(new CalibrationSummary(sum(bad), sum(good), predicted, brier, List.copyOf(bands)));
    }

    private static WeightSum sum(WeightSum[] byBand) {
        return Stream.of(byBand).reduce(WeightSum.NONE, WeightSum::plus);
    }
}
