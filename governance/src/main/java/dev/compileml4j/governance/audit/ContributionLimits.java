package dev.compileml4j.governance.audit;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What each feature can contribute at each of its values, whatever the other features are. */
final class ContributionLimits {
    private final AdditiveModel model;

    /** By feature, then by bin. */
    private final Extent[][] limits;

    ContributionLimits(ArtifactContent content) {
        model = AdditiveModel.of(content);
        limits = model.mains().stream()
                .map(main -> IntStream.range(0, main.bins())
                        .mapToObj(bin -> Extent.exactly(2 * (long) main.value(bin)))
                        .toArray(Extent[]::new))
                .toArray(Extent[][]::new);
        model.pairs().forEach(this::add);
    }

    /** Each of the two features gets half of the pair's effect, which in half-micro units is the effect itself. */
    private void add(PairEffect pair) {
        if (pair.cellCount() > Card.MOST_GRID_CELLS) {
            Extent any = pair.quadrants().stream()
                    .map(quadrant -> Extent.exactly((long) quadrant.value()).or(Extent.ZERO))
                    .reduce(Extent.ZERO, Extent::plus);
            add(pair.first(), new double[0], row -> any);
            add(pair.second(), new double[0], column -> any);
            return;
        }
        double[][] grid = pair.grid();
        add(pair.first(), pair.rowCuts(), row -> extent(Arrays.stream(grid[row])));
        add(
                pair.second(),
                pair.columnCuts(),
                column -> extent(Arrays.stream(grid).mapToDouble(row -> row[column])));
    }

    private void add(int feature, double[] gridCuts, IntFunction<Extent> ofSlice) {
        Extent[] slices =
                IntStream.rangeClosed(0, gridCuts.length).mapToObj(ofSlice).toArray(Extent[]::new);
        MainEffect main = model.mains().get(feature);
        Extent[] bins = limits[feature];
        Arrays.setAll(bins, bin -> bins[bin].plus(slices[Thresholds.binOf(gridCuts, main.upTo(bin))]));
    }

    private static Extent extent(DoubleStream cells) {
        LongSummaryStatistics ends = cells.mapToLong(cell -> (long) cell).summaryStatistics();
        return new Extent(ends.getMin(), ends.getMax());
    }

    /** The values at which a feature's limits can change. */
    double[] cuts(int feature) {
        return model.mains().get(feature).cuts();
    }

    Extent at(int feature, double value) {
        return limits[feature][model.mains().get(feature).binOf(value)];
    }
}
