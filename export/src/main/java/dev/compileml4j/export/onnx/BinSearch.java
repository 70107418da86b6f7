package dev.compileml4j.export.onnx;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Finds the bin of every cell of a matrix at once, by bisection. All columns' bins are numbered in one sequence, so one
 * table can follow.
 */
final class BinSearch {
    private final List<double[]> thresholds;
    private final long[] firstBins;

    /** For each column, the rising tops of all its bins but the last. A bin includes its top. */
    BinSearch(List<double[]> thresholds) {
        this.thresholds = List.copyOf(thresholds);
        this.firstBins = new long[thresholds.size() + 1];
        for (int column = 0; column < thresholds.size(); column++) {
            firstBins[column + 1] = firstBins[column] + thresholds.get(column).length + 1;
        }
    }

    /** Counts, for a column of integers, how many of these rising edges each has reached. */
    static Tensor edgesReached(Tensor integers, List<Long> edges) {
        double[] tops = edges.stream().mapToDouble(edge -> edge - 0.5).toArray();
        return new BinSearch(List.<double[]>of(tops)).binsOf(integers.asReal());
    }

    long firstBin(int column) {
        return firstBins[column];
    }

    /** NaN falls in its column's first bin. */
    Tensor binsOf(Tensor reals) {
        GraphWriter graph = reals.graph();
        Tensor tops = graph.reals(thresholds.stream()
                .flatMapToDouble(
                        own -> DoubleStream.concat(Arrays.stream(own), DoubleStream.of(Double.POSITIVE_INFINITY)))
                .toArray());
        Tensor lastBins = graph.integers(
                Arrays.stream(firstBins).skip(1).map(next -> next - 1).toArray());
        Tensor bins = graph.integers(Arrays.copyOf(firstBins, thresholds.size()));
        int most = thresholds.stream().mapToInt(own -> own.length).reduce(1, Math::max);
        for (long step = Integer.highestOneBit(most); step > 0; step /= 2) {
            // Nothing is above the last top, so a column with fewer bins stays within its own.
            Tensor passed = reals.above(tops.at(bins.plus(step - 1).atMost(lastBins)));
            bins = passed.choose(bins.plus(step), bins);
        }
        return bins;
    }
}
