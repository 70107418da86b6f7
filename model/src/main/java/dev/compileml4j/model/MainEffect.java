package dev.compileml4j.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one feature adds by itself. A column has one for its values or category codes, and one for each flag that
 * marks its gaps or a special value.
 *
 * @param cuts ascending; bin {@code b} holds the values above cut {@code b - 1}, up to and including cut {@code b}
 * @param values one for each bin, so one more than there are cuts
 * @param direction +1 if the whole score may not fall as the feature rises, -1 if it may not rise, and otherwise 0
 */
public record MainEffect(String column, List<Double> cuts, List<Double> values, int direction) {
    public MainEffect {
        cuts = List.copyOf(cuts);
        values = List.copyOf(values);
        if (values.size() != cuts.size() + 1) {
            throw new IllegalArgumentException("a main effect needs one value for each bin");
        }
    }

    public static MainEffect of(String column, double[] cuts, double[] values, int direction) {
        return new MainEffect(
                column,
                Arrays.stream(cuts).boxed().toList(),
                Arrays.stream(values).boxed().toList(),
                direction);
    }

    /** The same effect without the cuts that part equal values, such as those that matter only in a pair. */
    public MainEffect withoutIdleCuts() {
        List<Integer> firstBins = IntStream.range(0, values.size())
                .filter(bin -> bin == 0 || values.get(bin) - values.get(bin - 1) != 0)
                .boxed()
                .toList();
        return new MainEffect(
                column,
                firstBins.stream().skip(1).map(bin -> cuts.get(bin - 1)).toList(),
                firstBins.stream().map(values::get).toList(),
                direction);
    }

    public int binOf(double value) {
        // Adding 0 turns -0, which the search orders below 0, into 0.
        int found = Collections.binarySearch(cuts, value + 0.0);
        return found >= 0 ? found : -found - 1;
    }

    public double valueAt(double value) {
        return values.get(binOf(value));
    }
}
