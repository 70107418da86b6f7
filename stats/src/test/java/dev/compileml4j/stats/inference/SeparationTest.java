package dev.compileml4j.stats.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeparationTest {
    private static Separation of(int[] group, int[] rest) {
        List<Separation.Cell> cells = IntStream.range(0, group.length)
                .mapToObj(bin -> new Separation.Cell(group[bin], rest[bin], group[bin] + rest[bin]))
                .toList();
        return Separation.of(cells, rows(group), rows(rest));
    }

    private static WeightSum rows(int[] counts) {
        int rows = IntStream.of(counts).sum();
        return new WeightSum(rows, rows, rows);
    }

    @Test
    void isPhiForTwoBinsAndEqualSidesAndIgnoresTheGroupsSize() {
        // Phi is (80 * 70 - 20 * 30) / sqrt(100 * 100 * 110 * 90).
        double phi = 5000 / Math.sqrt(99_000_000);
        assertThat(of(new int[] {80, 20}, new int[] {30, 70}).observed()).isCloseTo(phi, within(1e-12));
        assertThat(of(new int[] {80, 20}, new int[] {30_000, 70_000}).observed())
                .isCloseTo(phi, within(1e-12));
        assertThat(of(new int[] {50, 0}, new int[] {0, 5000}).strength()).isCloseTo(1, within(1e-12));
    }

    @Test
    void takesAwayTheMeanOfEveryShuffle() {
        int[] binOfRow = {0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 3};
        int[] sizes = {4, 3, 4, 1};
        double mean = IntStream.range(0, 1 << 12)
                .filter(members -> Integer.bitCount(members) == 4)
                .mapToDouble(members -> {
                    int[] group = new int[4];
                    IntStream.range(0, 12).forEach(row -> group[binOfRow[row]] += (members >> row) & 1);
                    return IntStream.range(0, 4)
                            .mapToDouble(bin -> {
                                double p = group[bin] / 4.0;
                                double q = (sizes[bin] - group[bin]) / 8.0;
                                return (p - q) * (p - q) / (p + q) / 2;
                            })
                            .sum();
                })
                .average()
                .orElseThrow();
        Separation found = of(new int[] {3, 0, 0, 1}, new int[] {1, 3, 4, 0});
        assertThat(found.strength())
                .isPositive()
                .isCloseTo(Math.sqrt((found.observed() * found.observed() - mean) / (1 - mean)), within(1e-12));
    }

    @Test
    void aLabelForEveryRowTellsNothing() {
        Separation found = of(new int[] {1, 1, 0, 0, 0}, new int[] {0, 0, 1, 1, 1});
        assertThat(found.observed()).isCloseTo(1, within(1e-12));
        assertThat(found.strength()).isZero();
        assertThat(found.chance()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "2, 10, 50, 0",
        "20, 12, 300, 0",
        "200, 30, 600, 0",
        "3, 500, 500, 0",
        "20, 40, 400, 1",
        "100, 200, 200, 1.5"
    })
    void noiseSeldomSeemsBeyondChance(int bins, int members, int others, double weightSpread) {
        Random random = new Random(bins);
        int alarms = 0;
        for (int trial = 0; trial < 500; trial++) {
            double[][] sums = new double[bins][3];
            WeightSum[] sides = {WeightSum.NONE, WeightSum.NONE};
            for (int row = 0; row < members + others; row++) {
                double weight = Math.exp(weightSpread * random.nextGaussian());
                int side = row < members ? 0 : 1;
                double[] bin = sums[random.nextInt(bins)];
                bin[side] += weight;
                bin[2] += weight * weight;
                sides[side] = sides[side].plus(weight);
            }
            List<Separation.Cell> cells = Stream.of(sums)
                    .map(bin -> new Separation.Cell(bin[0], bin[1], bin[2]))
                    .toList();
            alarms += Separation.of(cells, sides[0], sides[1]).chance() < 0.01 ? 1 : 0;
        }
        // Five are expected, and 13 or more come once in 500 times.
        assertThat(alarms).isLessThan(13);
    }
}
