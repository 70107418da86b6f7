package dev.compileml4j.stats.binning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinningTest {
    @ParameterizedTest
    @CsvSource({"-Infinity,0", "-1,0", "-0.5,1", "-0.0,1", "0.0,1", "4.9e-324,2", "2.5,2", "3,3", "Infinity,3", "NaN,3"
    })
    void aValueThatEqualsAThresholdIsInTheLowerBin(double value, int bin) {
        assertThat(Thresholds.binOf(new double[] {-1, 0.0, 2.5}, value)).isEqualTo(bin);
        assertThat(Thresholds.binOf(new double[] {-1, -0.0, 2.5}, value)).isEqualTo(bin);
        assertThat(Thresholds.binOf(new double[0], value)).isZero();
    }

    @Test
    void quantilesCutEqualCounts() {
        ValueCounts counts = new ValueCounts(0);
        IntStream.rangeClosed(1, 100).forEach(value -> counts.add(101 - value));
        counts.add(Double.NaN);

        assertThat(counts.quantiles(4)).containsExactly(25, 50, 75);
        assertThat(counts.missing()).isOne();
    }

    @Test
    void aValueThatMostRowsShareStillGetsABoundary() {
        ValueCounts counts = new ValueCounts(0);
        IntStream.range(-97, 3).forEach(value -> counts.add(Math.max(0, value)));

        assertThat(counts.quantiles(10)).containsExactly(0);
    }
}
