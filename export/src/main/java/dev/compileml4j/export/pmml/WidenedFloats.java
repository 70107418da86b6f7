package dev.compileml4j.export.pmml;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;

/**
 * Finds the doubles that must get no score. A 4-byte float means its shortest decimal, but an engine widens it before the
 * scorecard sees it: 22.2f arrives as 22.200000762939453, beyond a cut at 22.2.
 *
 * <p>They are left out of the attributes, and not declared invalid, since some engines score an invalid value as a gap.
 */
final class WidenedFloats {
    private WidenedFloats() {}

    /**
     * The floats that widening would move to another line.
     *
     * @param edges the cuts and the codes, ascending
     * @param lineOf gives equal results for numbers that are scored alike
     */
    static List<Double> misplaced(Input input, double baseline, double[] edges, DoubleFunction<?> lineOf) {
        if (trainedOnWidenedFloats(input, baseline)) {
            return List.of();
        }
        return Arrays.stream(edges)
                .map(edge -> (float) edge)
                .filter(WidenedFloats::isWidenedFloat)
                .filter(widened -> !isAtAnEdge(widened, edges))
                .filter(widened -> !lineOf.apply(widened).equals(lineOf.apply(meaning(widened))))
                .distinct()
                .boxed()
                .toList();
    }

    /** Then such doubles are the column's ordinary values. */
    private static boolean trainedOnWidenedFloats(Input input, double baseline) {
        DoubleStream ends =
                input.range().stream().flatMapToDouble(range -> DoubleStream.of(range.least(), range.greatest()));
        return DoubleStream.concat(DoubleStream.of(baseline), ends).anyMatch(WidenedFloats::isWidenedFloat);
    }

    /** A whole number never counts, since it is as likely to be a count or an amount. */
    private static boolean isWidenedFloat(double value) {
        return (float) value == value && value != Math.rint(value) && meaning(value) != value;
    }

    private static double meaning(double widened) {
        return ShortestDouble.decimalOf((float) widened);
    }

    /** The model itself names this very double. */
    private static boolean isAtAnEdge(double value, double[] edges) {
        return DoubleStream.of(Math.nextDown(value), value, Math.nextUp(value))
                .anyMatch(near -> Arrays.binarySearch(edges, near) >= 0);
    }
}
