package dev.compileml4j.model.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.contract.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NumberSpreadTest {
    private static final Input INPUT =
            new Input.Numeric("x", 0, OptionalInt.empty(), List.of(new Input.SpecialValue(-9.5, OptionalInt.empty())));

    private static NumberSpread of(double... values) {
        return NumberSpread.of(values, DoubleStream.of(values).map(value -> 1).toArray(), INPUT)
                .orElseThrow();
    }

    @Test
    void isTheMedianDistanceFromTheMedianWhateverTheExtremes() {
        // The median is 20, and the distances are 10, 4, 7, and then 20 or a trillion.
        assertThat(of(10, 16, 20, 27, 40)).isEqualTo(new NumberSpread(7, 1));
        assertThat(of(10, 16, 20, 27, 1e12, Double.NaN, Double.POSITIVE_INFINITY, -9.5))
                .isEqualTo(new NumberSpread(7, 1));
    }

    @Test
    void aColumnThatIsMostlyZeroIsMeasuredByItsOtherValues() {
        assertThat(of(Arrays.copyOf(new double[] {100.25, 250.75, 900}, 1000)))
                .isEqualTo(new NumberSpread(250.75, 0.01));
    }

    @Test
    void aColumnOfOneValueHasItsStepAndOneOfNoneHasNothing() {
        assertThat(of(2.5, 2.5)).isEqualTo(new NumberSpread(0.1, 0.1));
        assertThat(NumberSpread.of(new double[] {Double.NaN, -9.5, 3}, new double[] {1, 1, 0}, INPUT))
                .isEmpty();
    }

    @Test
    void neitherRoundingErrorNorARareFractionAddsDecimals() {
        assertThat(of(0.1 + 0.2, 0.1, 0.7).step()).isEqualTo(0.1);
        assertThat(of(IntStream.range(0, 300)
                                .mapToDouble(row -> row < 2 ? row + 0.5 : row % 5)
                                .toArray())
                        .step())
                .isEqualTo(1);
    }

    @Test
    void aMeanInEveryGapLeavesACountWholeButAHalfDoesNot() {
        assertThat(of(0, 1, 2, 1.37, 1.37, 1.37).step()).isEqualTo(1);
        assertThat(of(0, 1, 2, 1.5, 1.5, 1.5).step()).isEqualTo(0.1);
        assertThat(of(0, 0.25, 1).step()).isEqualTo(0.01);
    }

    @Test
    void aColumnThatWasNeverRoundedGetsFourDigitsOfItsSpread() {
        assertThat(of(1 / 7.0, 3 / 7.0, 6 / 7.0)).isEqualTo(new NumberSpread(0.285714, 0.0001));
        assertThat(of(1e5 / 7, 3e5 / 7, 6e5 / 7)).isEqualTo(new NumberSpread(28_571.4, 1));
    }

    @Test
    void aWeightCountsAsThatManyRowsInAnyOrder() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            double[] values = random.ints(6, 0, 40).asDoubleStream().toArray();
            double[] weights = random.ints(6, 1, 4).asDoubleStream().toArray();
            List<Double> rows = new ArrayList<>();
            IntStream.range(0, 6).forEach(row -> rows.addAll(Collections.nCopies((int) weights[row], values[row])));
            Collections.shuffle(rows, random);

            assertThat(NumberSpread.of(values, weights, INPUT))
                    .contains(of(rows.stream().mapToDouble(value -> value).toArray()));
        }
    }
}
