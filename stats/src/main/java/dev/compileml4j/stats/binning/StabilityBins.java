package dev.compileml4j.stats.binning;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The bins in which a feature's values are counted, to see whether they have moved. There is one for each point, then one
 * for all other values, and then one for gaps. No change in a number's last digits moves it to another bin.
 *
 * @param byValue whether a point's bin holds only that value, and not the range up to it
 * @param points finite and ascending
 */
@SuppressWarnings("ArrayRecordComponent") // Bins are never compared.
public record StabilityBins(boolean byValue, double[] points) {
    public static final int QUANTILES = 10;

    /** One of a few values may be rounded by this share of itself, as 0.04167 is, but not halfway to the next whole one. */
    private static final double ROUNDING = 1e-3;

    private static final double MOST_ROUNDING = 0.25;

    /** A number's deciles. If it has few values, each that so many rows have gets a bin. */
    public static StabilityBins ofNumber(ValueCounts counts, int fewestRows) {
        ValueCounts distinct = counts.distinct();
        if (counts.isRounded()) {
            return new StabilityBins(false, distinct.quantiles(QUANTILES));
        }
        double[] values =
                IntStream.range(0, distinct.size()).mapToDouble(distinct::value).toArray();
        if (values.length <= QUANTILES) {
            return new StabilityBins(
                    true,
                    IntStream.range(0, values.length)
                            .filter(index -> distinct.count(index) >= fewestRows)
                            .mapToDouble(distinct::value)
                            .toArray());
        }
        return new StabilityBins(
                false,
                Arrays.stream(distinct.quantiles(QUANTILES))
                        .map(value -> cutAbove(value, values[Thresholds.binOf(values, value) + 1]))
                        .toArray());
    }

    /** A bin for each of a category's codes. */
    public static StabilityBins ofCodes(IntStream codes) {
        return new StabilityBins(true, codes.asDoubleStream().toArray());
    }

    /** A whole number is its own cut. A fraction may be rounded later, so its cut is a round number well inside the gap. */
    private static double cutAbove(double value, double next) {
        double quarter = next / 4 - value / 4;
        double whole = Math.rint(value);
        if (!ValueCounts.isAbove(value, whole) && !ValueCounts.isAbove(whole, value) && whole < next - quarter) {
            return whole + 0.0;
        }
        return Thresholds.roundest(value + quarter, next - quarter);
    }

    public int size() {
        return points.length + 2;
    }

    public int otherBin() {
        return points.length;
    }

    public int missingBin() {
        return points.length + 1;
    }

    public int binOf(double value) {
        if (Double.isNaN(value)) {
            return missingBin();
        }
        int bin = Thresholds.binOf(points, value);
        if (!byValue) {
            while (bin > 0 && !ValueCounts.isAbove(value, points[bin - 1])) {
                bin--;
            }
            return bin;
        }
        boolean lowerIsNearer = bin > 0 && (bin == points.length || value - points[bin - 1] < points[bin] - value);
        int nearest = lowerIsNearer ? bin - 1 : bin;
        return nearest < points.length && isSame(value, points[nearest]) ? nearest : otherBin();
    }

    private static boolean isSame(double value, double point) {
        return Math.abs(value - point) <= Math.min(MOST_ROUNDING, ROUNDING * Math.abs(point))
                || !(ValueCounts.isAbove(value, point) || ValueCounts.isAbove(point, value));
    }

    /** The counted values, by bin. */
    public BinTally tally(ValueCounts counts) {
        BinTally tally = new BinTally(size());
        for (int index = 0; index < counts.size(); index++) {
            tally.add(binOf(counts.value(index)), counts.count(index), counts.weight(index));
        }
        tally.add(missingBin(), counts.missing(), counts.missingWeight());
        return tally;
    }
}
