package dev.compileml4j.stats.binning;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The rows in each of some bins, and what they weigh. Not thread-safe. */
public final class BinTally {
    private final long[] rows;
    private final double[] weights;

    public BinTally(int bins) {
        rows = new long[bins];
        weights = new double[bins];
    }

    public void add(int bin, long binRows, double weight) {
        rows[bin] += binRows;
        weights[bin] += weight;
    }

    public void merge(BinTally other) {
        for (int bin = 0; bin < size(); bin++) {
            add(bin, other.rows[bin], other.weights[bin]);
        }
    }

    /** The same rows in so many other bins. */
    public BinTally gathered(int bins, IntUnaryOperator newBin) {
        BinTally gathered = new BinTally(bins);
        for (int bin = 0; bin < size(); bin++) {
            gathered.add(newBin.applyAsInt(bin), rows[bin], weights[bin]);
        }
        return gathered;
    }

    public int size() {
        return rows.length;
    }

    public long rows(int bin) {
        return rows[bin];
    }

    public double weight(int bin) {
        return weights[bin];
    }

    /** By bin, its share of the weight. */
    public double[] shares() {
        double total = Arrays.stream(weights).reduce(0, Double::sum);
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }
}
