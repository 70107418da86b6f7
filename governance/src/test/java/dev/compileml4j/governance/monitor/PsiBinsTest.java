package dev.compileml4j.governance.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.binning.BinTally;
import dev.compileml4j.stats.binning.StabilityBins;
import dev.compileml4j.stats.binning.ValueCounts;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PsiBinsTest {
    /** SciPy gives entropy(r, c) + entropy(c, r) for the index, and chi2.isf(0.05, 2) for the chance level. */
    @Test
    void psiMatchesAnIndependentCalculation() {
        Stability stability =
                Stability.of(List.of("a", "b", "unused", "c"), sample(500, 300, 0, 200), sample(160, 160, 0, 80));
        assertThat(stability.psi()).isCloseTo(0.05108256237659908, within(1e-14));
        assertThat(stability.chancePsi()).isCloseTo(5.991464547107983 * (1 / 1000.0 + 1 / 400.0), within(1e-9));
    }

    @Test
    void roundedCountsAreExactAndDoNotDependOnOrder() {
        Random random = new Random(1);
        double[] values = IntStream.range(0, 50_000)
                .mapToDouble(row -> 1000 * random.nextGaussian())
                .toArray();
        values[0] = Double.MAX_VALUE;
        values[1] = -Double.MAX_VALUE;
        Stability same = stability(values, values);
        assertThat(same.psi()).isZero();
        assertThat(same.bins())
                .hasSize(10)
                .allSatisfy(bin -> assertThat(bin.referenceRows()).isBetween(4_900L, 5_100L));
        assertThat(stability(Arrays.stream(values).sorted().toArray(), values)).isEqualTo(same);
    }

    @Test
    void aConstantThatChangesIsSeen() {
        Stability stability = stability(new double[] {1, 1, 1, 1}, new double[] {0, 0, Double.NaN, Double.NaN});
        assertThat(stability.bins()).extracting(Stability.Bin::label).containsExactly("1", "(other)", "(missing)");
        // Each empty bin holds half a row.
        assertThat(stability.psi()).isCloseTo(0.875 * Math.log(8) + 2 * 0.375 * Math.log(4), within(1e-12));
    }

    @Test
    void aValueThatNearlyAllRowsShareKeepsItsBoundary() {
        double[] capped =
                IntStream.range(0, 1000).mapToDouble(row -> Math.min(row, 20)).toArray();
        double[] floored =
                IntStream.range(0, 1000).mapToDouble(row -> Math.max(row, 979)).toArray();
        assertThat(stability(capped, capped).bins())
                .extracting(Stability.Bin::label)
                .containsExactly("≤ 19", "> 19");
        assertThat(stability(floored, floored).bins())
                .extracting(Stability.Bin::label)
                .containsExactly("≤ 979", "> 979");
    }

    /** Few values, many, and so many that they are counted roughly. Half of the rows share one value, which is a decile. */
    @ParameterizedTest
    @ValueSource(ints = {5, 40, 5000})
    void aChangeInTheLastDigitsIsNoShift(int values) {
        for (double common : new double[] {0, 0.0725, 0.25, -3}) {
            double[] exact = IntStream.range(0, 10_000)
                    .mapToDouble(row -> common + (row % 2 == 0 ? 0 : (row / 2 % values - values / 4) * 0.0013))
                    .toArray();
            for (DoubleUnaryOperator noise : List.<DoubleUnaryOperator>of(
                    value -> (float) value,
                    Math::nextUp,
                    value -> value * (1 - 1e-9),
                    value -> value + 0.1 + 0.2 - 0.3)) {
                double[] noisy = Arrays.stream(exact).map(noise).toArray();

                assertThat(stability(exact, noisy).psi()).isLessThan(1e-5);
                assertThat(stability(noisy, exact).psi()).isLessThan(1e-5);
            }
        }
    }

    @Test
    void neighbouringWholeNumbersStayApart() {
        assertThat(stability(new double[] {202401, 202401, 202401, 202402}, new double[] {202402, 202402, 202402, 202401
                        })
                        .psi())
                .isCloseTo(Math.log(3), within(1e-12));
    }

    private static Stability.Sample sample(long... rows) {
        BinTally tally = new BinTally(rows.length);
        IntStream.range(0, rows.length).forEach(bin -> tally.add(bin, rows[bin], (double) rows[bin]));
        return new Stability.Sample(tally, (double) Arrays.stream(rows).sum());
    }

    private static Stability stability(double[] reference, double[] current) {
        ValueCounts counts = new ValueCounts(0);
        Arrays.stream(reference).forEach(counts::add);
        StabilityBins cells = StabilityBins.ofNumber(counts, 1);
        BinTally later = new BinTally(cells.size());
        Arrays.stream(current).forEach(value -> later.add(cells.binOf(value), 1, 1));
        return PsiBins.of(cells, Optional.empty(), ShortestDouble::brief)
                .stability(
                        new Stability.Sample(cells.tally(counts), reference.length),
                        new Stability.Sample(later, current.length));
    }
}
