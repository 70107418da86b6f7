package dev.compileml4j.compiler.learn;

import dev.compileml4j.compiler.metrics.Median;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A number column in bins: its ranges in ascending order, then each special value, then the missing ones. */
final class NumberBins implements BinnedColumn {
    private static final int RAMP_SEGMENTS = 6;

    private final List<Double> apart;
    private final List<Shape> shapes;
    private final double[] thresholds;
    private final double baseline;
    private final int direction;
    private final char[] binOfRow;

    NumberBins(Column.Numbers column, Folds folds, LearnOptions options) {
        apart = Stream.concat(column.specialValues().stream().map(value -> value + 0.0), Stream.of(Double.NaN))
                .distinct()
                .sorted()
                .toList();
        double[] values = folds.arrange(column.values());
        int[] apartIndex = Arrays.stream(values)
                .mapToInt(value -> apart.indexOf(value + 0.0))
                .toArray();
        double[] weights = folds.weights();
        int[] ordinary = IntStream.range(0, values.length)
                .filter(row -> apartIndex[row] < 0 && weights[row] > 0)
                .toArray();
        thresholds = Thresholds.of(pick(values, ordinary), options.thresholdDecimals());
        shapes = Shape.rising(thresholds.length + 1, RAMP_SEGMENTS);
        Double given = options.baseline().get(column.name());
        double chosen = given != null ? given : Median.of(pick(values, ordinary), pick(weights, ordinary));
        baseline = column.trueOrFalse() ? (chosen > 0.5 ? 1 : 0) : chosen;
        direction = options.monotone().getOrDefault(column.name(), 0);
        binOfRow = new char[values.length];
        for (int row = 0; row < values.length; row++) {
            binOfRow[row] = (char)
                    (apartIndex[row] < 0
                            ? Thresholds.binOf(thresholds, values[row])
                            : thresholds.length + 1 + apartIndex[row]);
        }
    }

    private static double[] pick(double[] values, int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
    }

    @Override
    public char[] binOfRow() {
        return binOfRow;
    }

    @Override
    public int valueBins() {
        return thresholds.length + 1;
    }

    @Override
    public int bins() {
        return valueBins() + apart.size();
    }

    /** The special values, in the order of their bins. */
    List<Double> specialValues() {
        return apart.subList(0, apart.size() - 1);
    }

    /** Over the value bins. */
    List<Shape> shapes() {
        return shapes;
    }

    double threshold(int cut) {
        return thresholds[cut];
    }

    double baseline() {
        return baseline;
    }

    int baselineBin() {
        return Thresholds.binOf(thresholds, baseline);
    }

    Axis axis() {
        return Axis.values(this, IntStream.range(0, valueBins()).toArray(), baselineBin(), direction);
    }

    int direction() {
        return direction;
    }
}
