package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.stats.ranking.RankedRows;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoublePredicate;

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
        double[] ordinary = new double[values.length];
        double[] ownWeights = new double[values.length];
        double[] codes = input.specialValues().stream()
                .mapToDouble(special -> special.value() + 0.0)
                .sorted()
                .toArray();
        int rows = 0;
        for (int row = 0; row < values.length; row++) {
            if (weights[row] > 0 && Double.isFinite(values[row]) && Arrays.binarySearch(codes, values[row] + 0.0) < 0) {
                ordinary[rows] = values[row];
                ownWeights[rows++] = weights[row];
            }
        }
        if (rows == 0) {
            return Optional.empty();
        }
        // From here on, each value is looked at once, with the mass of all its rows.
        RankedRows ranked = new RankedRows(Arrays.copyOf(ordinary, rows));
        long[] mass = massByRank(ranked, whole(ownWeights, rows));
        double[] distinct = new double[mass.length];
        Arrays.setAll(distinct, ranked.distinct()::value);
        return Optional.of(of(distinct, mass));
    }

    private static NumberSpread of(double[] ordinary, long[] mass) {
        double middle = ordinary[middleOf(mass)];
        double[] distances = new double[ordinary.length];
        Arrays.setAll(
                distances,
                index -> ordinary[index] == middle
                        ? Double.NaN
                        : Math.min(Math.abs(ordinary[index] - middle), Double.MAX_VALUE / 2));
        Optional<BigDecimal> spread =
                median(distances, mass).map(distance -> new BigDecimal(distance).round(SPREAD_DIGITS));
        double step = BigDecimal.ONE
                .movePointLeft(decimals(ordinary, mass, spread.orElse(BigDecimal.ONE)))
                .doubleValue();
        return new NumberSpread(spread.map(BigDecimal::doubleValue).orElse(step), step);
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
    private static long[] whole(double[] weights, int rows) {
        double heaviest = 0;
        for (double weight : weights) {
            heaviest = weight > heaviest ? weight : heaviest;
        }
        int shift = WEIGHT_BITS - Math.getExponent(heaviest);
        long[] whole = new long[rows];
        for (int row = 0; row < rows; row++) {
            boolean asBefore = row > 0 && weights[row] == weights[row - 1];
            whole[row] = asBefore ? whole[row - 1] : Math.max(1, Math.round(Math.scalb(weights[row], shift)));
        }
        return whole;
    }

    private static long[] massByRank(RankedRows rows, long[] massOfRow) {
        long[] mass = new long[rows.distinct().size()];
        for (int row = 0; row < massOfRow.length; row++) {
            if (rows.rank(row) != RankedRows.NONE) {
                mass[rows.rank(row)] += massOfRow[row];
            }
        }
        return mass;
    }

    /** Of the values that are not NaN. */
    private static Optional<Double> median(double[] values, long[] mass) {
        RankedRows ranked = new RankedRows(values);
        return ranked.distinct().size() == 0
                ? Optional.empty()
                : Optional.of(ranked.distinct().value(middleOf(massByRank(ranked, mass))));
    }

    /** The first place that has half of the mass at or before it. */
    private static int middleOf(long[] mass) {
        long all = Arrays.stream(mass).sum();
        int place = 0;
        long upTo = mass[0];
        while (upTo < all - upTo) {
            upTo += mass[++place];
        }
        return place;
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
        long sum = 0;
        for (int index = 0; index < values.length; index++) {
            sum += counts.test(values[index]) ? mass[index] : 0;
        }
        return sum;
    }
}
