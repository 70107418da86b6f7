package dev.compileml4j.stats.binning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.stats.ranking.RankedRows;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThresholdsTest {
    private static double[] round(double[] values, OptionalInt decimals) {
        double[] ones = new double[values.length];
        Arrays.fill(ones, 1);
        return Thresholds.round(new RankedRows(values), ones, decimals);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 114, 0",
        "-3, 8, 0",
        "23417, 26000, 25000",
        "99, 100, 99",
        "0.31, 0.36, 0.35",
        "-74, -61, -70",
        "1e308, 1.7e308, 1e308"
    })
    void theRoundestNumberMayBeTheLowerEndButNotTheUpper(double low, double high, double roundest) {
        assertThat(Thresholds.roundest(low, high)).isEqualTo(roundest);
    }

    @Test
    void aCommonValueDrawsNoCutToTheOddNumberBelowIt() {
        double[] incomes = IntStream.range(0, 4000)
                .mapToDouble(row -> row % 4 == 0 ? 500 : row / 4)
                .toArray();
        assertThat(Arrays.stream(round(incomes, OptionalInt.empty())))
                .contains(500.0)
                .allMatch(cut -> cut % 5 == 0);
    }

    @Test
    void roundCutsKeepToTheirDecimalsAndSurviveInfinities() {
        Random random = new Random(1);
        double[] values = random.doubles(2000, -2, 2).toArray();
        values[0] = Double.NEGATIVE_INFINITY;
        values[1] = Double.POSITIVE_INFINITY;
        assertThat(round(values, OptionalInt.of(0))).contains(-1, 0, 1);
        assertThat(Arrays.stream(round(values, OptionalInt.of(0))))
                .allMatch(cut -> cut == Math.rint(cut) && Double.isFinite(cut));
    }
}
