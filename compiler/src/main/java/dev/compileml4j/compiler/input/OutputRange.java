package dev.compileml4j.compiler.input;

import dev.compileml4j.model.LatentMap;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;

/** The lowest and the highest output of a regressor for the rows of a table, and their place on the score. */
public record OutputRange(double least, double greatest, int rows) {
    /** Tried in turn for each power of ten, so that a point is a round amount of the output. */
    private static final double[] ROUND_SLOPES = {8, 5, 4, 2.5, 2, 1};

    public static OutputRange of(double[] outputs) {
        DoubleSummaryStatistics range = Arrays.stream(outputs).summaryStatistics();
        return new OutputRange(range.getMin(), range.getMax(), outputs.length);
    }

    /**
     * The straight line from the output to the score. It covers all that the trees can reach, unless that is so much more
     * than the table shows that its rows would share a few points.
     */
    public LatentMap line(boolean higherIsSafer, double leastReached, double greatestReached) {
        DoubleSummaryStatistics range = covered(leastReached, greatestReached);
        double width = range.getMax() - range.getMin();
        // Two points are kept at each end, for the rounding of the intercept and of the leaves.
        double most = width > 0 ? (LatentMap.SCALE - 4) / width : 1;
        double power = StrictMath.pow(10, Math.floor(StrictMath.log10(most)));
        double points = Arrays.stream(ROUND_SLOPES)
                .map(digit -> digit * power)
                .filter(round -> round <= most)
                .findFirst()
                .orElse(power / 2);
        double slope = (higherIsSafer ? -points : points) / LatentMap.SCALE;
        double middle = range.getMin() / 2 + range.getMax() / 2;
        return new LatentMap(false, Math.rint((0.5 - slope * middle) * LatentMap.SCALE) / LatentMap.SCALE, slope);
    }

    /** The outputs that the score must have room for. */
    public DoubleSummaryStatistics covered(double leastReached, double greatestReached) {
        // The fewer the rows, the less they say of where later ones will lie.
        double room = Math.max((greatest - least) / 2, (greatestReached - leastReached) / Math.sqrt(rows));
        return DoubleStream.of(
                        least,
                        greatest,
                        Math.max(leastReached, least - room),
                        Math.min(greatestReached, greatest + room))
                .summaryStatistics();
    }
}
