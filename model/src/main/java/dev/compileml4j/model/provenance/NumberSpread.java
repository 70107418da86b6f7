package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.stats.ranking.DistinctValues;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * How far a number's values typically lie from their middle, and how finely they are written.
 *
 * @param spread the median distance from the median, among the rows that are not at it. So one wild value does not
 *     move it, and it is above 0 even where most values are 0
 * @param step 1 for whole numbers, 0.01 for two decimals, and so on
 */
public record NumberSpread(double spread, double step) {
    private static final MathContext SPREAD_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

    /** A column that needs more decimals was computed and never rounded, so it has none of its own. */
    private static final int MOST_WRITTEN_DECIMALS = 6;

    /** Such a column gets the decimals that show this many digits of its spread. */
    private static final int DIGITS_OF_UNROUNDED = 4;

    /** The last power of ten that a double holds exactly. */
    private static final int MOST_DECIMALS = 22;

    /** One value in this many may have more decimals than its column. */
    private static final int VALUES_PER_STRAY = 100;

    private static final int WEIGHT_BITS = 30;

    /**
     * Leaves out gaps, infinities, special codes and rows of no weight, and is empty if nothing is left. The order of
     * the rows does not matter. A column of one value has its step as its spread.
     */
    public static Optional<NumberSpread> of(double[] values, double[] weights, Input input) {
        int[] rows = IntStream.range(0, values.length)
                .filter(row -> weights[row] > 0 && isOrdinary(values[row], input))
                .toArray();
        if (rows.length == 0) {
            return Optional.empty();
        }
        double[] ordinary = IntStream.of(rows).mapToDouble(row -> values[row]).toArray();
        long[] mass = whole(IntStream.of(rows).mapToDouble(row -> weights[row]).toArray());
        double middle = median(ordinary, mass, value -> true).orElseThrow();
        double[] distances = Arrays.stream(ordinary)
                .map(value -> Math.min(Math.abs(value - middle), Double.MAX_VALUE / 2))
                .toArray();
        Optional<BigDecimal> spread = median(distances, mass, distance -> distance > 0)
                .map(distance -> new BigDecimal(distance).round(SPREAD_DIGITS));
        double step = BigDecimal.ONE
                .movePointLeft(decimals(ordinary, mass, spread.orElse(BigDecimal.ONE)))
                .doubleValue();
        return Optional.of(new NumberSpread(spread.map(BigDecimal::doubleValue).orElse(step), step));
    }

    /** Whether a value is a quantity: finite, and none of the input's special codes. */
    public static boolean isOrdinary(double value, Input input) {
        for (Input.SpecialValue special : input.specialValues()) {
            if (special.value() == value) {
                return false;
            }
        }
        return Double.isFinite(value);
    }

    /** Whole numbers add up alike in any order. Scaling by a power of two keeps whole weights exact. */
    private static long[] whole(double[] weights) {
        int shift = WEIGHT_BITS - Math.getExponent(Arrays.stream(weights).max().orElseThrow());
        return Arrays.stream(weights)
                .mapToLong(weight -> Math.max(1, Math.round(Math.scalb(weight, shift))))
                .toArray();
    }

    /** The least of the counted values that has half of their mass at or under it. */
    private static Optional<Double> median(double[] values, long[] mass, DoublePredicate counts) {
        DistinctValues distinct = new DistinctValues(Arrays.stream(values).filter(counts));
        long[] upTo = new long[distinct.size()];
        for (int row = 0; row < values.length; row++) {
            if (counts.test(values[row])) {
                upTo[distinct.indexOf(values[row])] += mass[row];
            }
        }
        for (int index = 1; index < upTo.length; index++) {
            upTo[index] += upTo[index - 1];
        }
        return IntStream.range(0, upTo.length)
                .filter(index -> upTo[index] >= upTo[upTo.length - 1] - upTo[index])
                .mapToObj(distinct::value)
                .findFirst();
    }

    /** Zero is written alike with any decimals, so it has no say. */
    private static int decimals(double[] values, long[] mass, BigDecimal spread) {
        int wholeDigits = spread.precision() - spread.scale();
        int ofUnrounded = Math.min(MOST_DECIMALS, Math.max(0, DIGITS_OF_UNROUNDED - wholeDigits));
        long strays = massOf(values, mass, value -> value != 0) / VALUES_PER_STRAY;
        for (int decimals = 0; decimals <= Math.max(MOST_WRITTEN_DECIMALS, ofUnrounded); decimals++) {
            double power = BigDecimal.TEN.pow(decimals).doubleValue();
            if (massOf(values, mass, value -> !isWhole(value * power)) <= strays || isFilledIn(values, power)) {
                return decimals;
            }
        }
        return ofUnrounded;
    }

    /** Whether just one value needs more decimals, and at least two more, as a mean does that was put in every gap. */
    private static boolean isFilledIn(double[] values, double power) {
        double[] finer = firstTwo(values, value -> !isWhole(value * power));
        return finer.length == 1
                && !isWhole(finer[0] * power * 10)
                && firstTwo(values, value -> value != 0 && isWhole(value * power)).length == 2;
    }

    private static double[] firstTwo(double[] values, DoublePredicate counts) {
        return Arrays.stream(values).filter(counts).distinct().limit(2).toArray();
    }

    /** Allows for the last bits, which a sum such as 0.1 + 0.2 gets wrong. */
    private static boolean isWhole(double value) {
        return Math.abs(value - Math.rint(value)) <= 4 * Math.ulp(value);
    }

    private static long massOf(double[] values, long[] mass, DoublePredicate counts) {
        return IntStream.range(0, values.length)
                .mapToLong(row -> counts.test(values[row]) ? mass[row] : 0)
                .sum();
    }
}
