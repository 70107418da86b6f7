package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.stats.ranking.RankedRows;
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
        RankedRows ranked = new RankedRows(ordinary(values, weights, input));
        if (ranked.distinct().size() == 0) {
            return Optional.empty();
        }
        // From here on, each value is looked at once, with the mass of all its rows.
        double[] distinct = new double[ranked.distinct().size()];
        Arrays.setAll(distinct, ranked.distinct()::value);
        return Optional.of(of(distinct, massByRank(ranked, weights)));
    }

    /** With NaN for the rows that are left out. */
    private static double[] ordinary(double[] values, double[] weights, Input input) {
        double[] codes = input.specialValues().stream()
                .mapToDouble(special -> special.value() + 0.0)
                .sorted()
                .toArray();
        double[] ordinary = values.clone();
        for (int row = 0; row < values.length; row++) {
            if (!(weights[row] > 0)
                    || Double.isInfinite(values[row])
                    || Arrays.binarySearch(codes, values[row] + 0.0) >= 0) {
                ordinary[row] = Double.NaN;
            }
        }
        return ordinary;
    }

    private static NumberSpread of(double[] ordinary, long[] mass) {
        Optional<BigDecimal> spread =
                medianDistance(ordinary, mass).map(distance -> new BigDecimal(distance).round(SPREAD_DIGITS));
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
    private static long[] massByRank(RankedRows rows, double[] weights) {
        int shift = WEIGHT_BITS - Math.getExponent(rows.greatest(weights));
        long[] mass = new long[rows.distinct().size()];
        double latest = Double.NaN;
        long whole = 0;
        for (int row = 0; row < weights.length; row++) {
            if (weights[row] != latest) {
                latest = weights[row];
                whole = Math.max(1, Math.round(Math.scalb(latest, shift)));
            }
            if (rows.rank(row) != RankedRows.NONE) {
                mass[rows.rank(row)] += whole;
            }
        }
        return mass;
    }

    /** A median is the least value that has half of the mass at or under it. The values ascend. */
    private static Optional<Double> medianDistance(double[] values, long[] mass) {
        long all = Arrays.stream(mass).sum();
        int middle = 0;
        for (long upTo = mass[0]; upTo < all - upTo; upTo += mass[middle]) {
            middle++;
        }
        // Walks away from the middle, always to the nearer of the next two values.
        long others = all - mass[middle];
        int below = middle - 1;
        int above = middle + 1;
        double distance = 0;
        for (long passed = 0; passed < others - passed; ) {
            boolean down = above == values.length
                    || (below >= 0 && values[middle] - values[below] < values[above] - values[middle]);
            int next = down ? below-- : above++;
            distance = Math.min(Math.abs(values[next] - values[middle]), Double.MAX_VALUE / 2);
            passed += mass[next];
        }
        return others == 0 ? Optional.empty() : Optional.of(distance);
    }

    /** Zero is written alike with any decimals, so it has no say. */
    private static int decimals(double[] values, long[] mass, BigDecimal spread) {
        int wholeDigits = spread.precision() - spread.scale();
        int ofUnrounded = Math.min(MOST_DECIMALS, Math.max(0, DIGITS_OF_UNROUNDED - wholeDigits));
        int zero = Arrays.binarySearch(values, 0);
        long strays = (Arrays.stream(mass).sum() - (zero < 0 ? 0 : mass[zero])) / VALUES_PER_STRAY;
        for (int decimals = 0; decimals <= Math.max(MOST_WRITTEN_DECIMALS, ofUnrounded); decimals++) {
            double power = BigDecimal.TEN.pow(decimals).doubleValue();
            if (areWhole(values, mass, power, strays) || isFilledIn(values, power)) {
                return decimals;
            }
        }
        return ofUnrounded;
    }

    /** Whether just one value needs more decimals, and at least two more, as a mean does that was put in every gap. */
    private static boolean isFilledIn(double[] values, double power) {
        int[] finer = firstTwo(values, value -> !isWhole(value * power));
        return finer.length == 1
                && !isWhole(values[finer[0]] * power * 10)
                && firstTwo(values, value -> value != 0 && isWhole(value * power)).length == 2;
    }

    private static int[] firstTwo(double[] values, DoublePredicate counts) {
        return IntStream.range(0, values.length)
                .filter(index -> counts.test(values[index]))
                .limit(2)
                .toArray();
    }

    /** Allows for the last bits, which a sum such as 0.1 + 0.2 gets wrong. */
    private static boolean isWhole(double value) {
        return Math.abs(value - Math.rint(value)) <= 4 * Math.ulp(value);
    }

    /** Whether the values are whole at this power of ten, but for some of no more than so much mass. */
    private static boolean areWhole(double[] values, long[] mass, double power, long strays) {
        long finer = 0;
        for (int index = 0; index < values.length && finer <= strays; index++) {
            finer += isWhole(values[index] * power) ? 0 : mass[index];
        }
        return finer <= strays;
    }
}
