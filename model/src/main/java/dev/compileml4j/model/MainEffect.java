package dev.compileml4j.model;

import dev.compileml4j.stats.binning.Thresholds;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What one feature adds by itself. A column has one for its values or category codes, and one for each flag that
 * marks its gaps or a special value. Immutable.
 *
 * <p>Bin {@code b} holds the values above cut {@code b - 1}, up to and including cut {@code b}.
 */
public final class MainEffect {
    private final String column;
    private final double[] cuts;
    private final double[] values;
    private final int direction;

    /** The cuts ascend, and there is one value for each bin. */
    public MainEffect(String column, double[] cuts, double[] values, int direction) {
        if (values.length != cuts.length + 1) {
            throw new IllegalArgumentException("a main effect needs one value for each bin");
        }
        this.column = column;
        this.cuts = cuts.clone();
        this.values = values.clone();
        this.direction = direction;
    }

    public String column() {
        return column;
    }

    public int bins() {
        return values.length;
    }

    public double[] cuts() {
        return cuts.clone();
    }

    /** The highest value in a bin; infinite for the last. */
    public double upTo(int bin) {
        return bin < cuts.length ? cuts[bin] : Double.POSITIVE_INFINITY;
    }

    public int binOf(double featureValue) {
        return Thresholds.binOf(cuts, featureValue);
    }

    public double value(int bin) {
        return values[bin];
    }

    public double valueAt(double featureValue) {
        return values[binOf(featureValue)];
    }

    /** +1 if the whole score may not fall as the feature rises, -1 if it may not rise, and otherwise 0. */
    public int direction() {
        return direction;
    }

    public MainEffect withDirection(int other) {
        return new MainEffect(column, cuts, values, other);
    }

    /** The same effect without the cuts that part equal values, as those of a pair may. */
    public MainEffect withoutIdleCuts() {
        int[] lastBins = IntStream.range(0, bins())
                .filter(bin -> bin == cuts.length || values[bin] != values[bin + 1])
                .toArray();
        double[] upTo = IntStream.of(lastBins).mapToDouble(this::upTo).toArray();
        double[] kept = IntStream.of(lastBins).mapToDouble(this::value).toArray();
        return new MainEffect(column, Arrays.copyOf(upTo, upTo.length - 1), kept, direction);
    }
}
