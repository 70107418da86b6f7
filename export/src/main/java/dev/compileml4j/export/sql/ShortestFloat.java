package dev.compileml4j.export.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Finds the shortest decimal of a 4-byte float, for the engines that do not always print it. */
final class ShortestFloat {
    /** A decimal of fewer digits is also the nearest one of this many. */
    private static final int FEWEST_DIGITS = 6;

    private static final int ENOUGH_DIGITS = 9;

    private ShortestFloat() {}

    /**
     * @param exact the float as a double
     * @param rounded that double, rounded to a number of significant digits
     */
    static String of(String exact, IntFunction<String> rounded) {
        List<String> branches = new ArrayList<>();
        for (int digits = FEWEST_DIGITS; digits < ENOUGH_DIGITS; digits++) {
            String decimal = rounded.apply(digits);
            branches.add(Sql.when("CAST(" + decimal + " AS FLOAT) = " + exact, decimal));
        }
        branches.add("ELSE " + rounded.apply(ENOUGH_DIGITS));
        return Sql.cases("CASE", branches);
    }
}
