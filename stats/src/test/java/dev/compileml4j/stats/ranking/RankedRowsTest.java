package dev.compileml4j.stats.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RankedRowsTest {
    private static final double[] AWKWARD = {
        Double.NaN, 0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, -Double.MIN_VALUE
    };

    /** The largest has too many values to look them up. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 100, 25_000})
    void agreesWithSortingAndSearching(int rows) {
        Random random = new Random(rows);
        List<DoubleSupplier> kinds = List.of(
                random::nextGaussian,
                () -> random.nextInt(7) - 3,
                // These two differ only in their last digits.
                () -> 1.7e12 + random.nextInt(5_000_000),
                () -> -1 - random.nextInt(100_000) * Math.ulp(1.0),
                () -> Double.longBitsToDouble(random.nextLong()));
        for (DoubleSupplier kind : kinds) {
            double[] values = DoubleStream.generate(() ->
                            random.nextInt(20) == 0 ? AWKWARD[random.nextInt(AWKWARD.length)] : kind.getAsDouble())
                    .limit(rows)
                    .toArray();
            DistinctValues sorted = new DistinctValues(Arrays.stream(values).filter(value -> !Double.isNaN(value)));

            RankedRows ranked = new RankedRows(values);

            assertThat(valuesAndRows(ranked.distinct())).isEqualTo(valuesAndRows(sorted));
            assertThat(IntStream.range(0, rows).map(ranked::rank).toArray())
                    .isEqualTo(Arrays.stream(values)
                            .mapToInt(value -> Double.isNaN(value) ? RankedRows.NONE : sorted.indexOf(value))
                            .toArray());
        }
    }

    private static double[] valuesAndRows(DistinctValues distinct) {
        return IntStream.range(0, 2 * distinct.size())
                .mapToDouble(at -> at % 2 == 0 ? distinct.value(at / 2) : distinct.rows(at / 2))
                .toArray();
    }

    @Test
    void aScoreMustNotBeNaN() {
        assertThatIllegalArgumentException().isThrownBy(() -> RankedRows.ofAll(new double[] {1, Double.NaN}));
    }
}
