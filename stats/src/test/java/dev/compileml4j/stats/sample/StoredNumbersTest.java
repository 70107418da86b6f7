package dev.compileml4j.stats.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredNumbersTest {
    private static final double[] AWKWARD = {
        Double.NaN,
        -0.0,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        -Double.MAX_VALUE,
        0x1p52,
        -0x1p52,
        0x1p53 + 2,
        0.1 + 0.2,
        1e-9,
        999_999_999
    };

    /** On either side of what one, two and four bytes hold. */
    private static final long[] SPANS = {0, 1, 254, 255, 65_534, 65_535, (1L << 31) - 2, (1L << 31) - 1, 1L << 40};

    @TempDir
    Path folder;

    @Test
    void everyNumberComesBackWithItsBitsWhereverItLies() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            int rows =
                    seed % 3 == 0 ? random.nextInt(40) : StoredNumbers.CHUNK_ROWS * (seed % 3) + random.nextInt(5) - 2;
            double[] values = DoubleStream.generate(column(random)).limit(rows).toArray();
            try (ColumnStore store = new ColumnStore(random.nextInt(3) * 5000L, folder)) {
                StoredNumbers stored = StoredNumbers.of(values, store);

                assertThat(bits(stored.toArray())).as("seed %d", seed).isEqualTo(bits(values));
                assertThat(bits(stored.stream().toArray())).as("seed %d", seed).isEqualTo(bits(values));
                for (int tries = 0; tries < 5 && rows > 0; tries++) {
                    int from = random.nextInt(rows);
                    double[] part = new double[1 + random.nextInt(rows - from)];
                    stored.copy(from, from + part.length, part);
                    assertThat(bits(part)).isEqualTo(bits(Arrays.copyOfRange(values, from, from + part.length)));
                    assertThat(bits(stored.get(from))).isEqualTo(bits(values[from]));
                }
            }
        }
    }

    private static DoubleSupplier column(Random random) {
        int decimals = random.nextInt(12);
        long least = random.nextLong() >> (11 + random.nextInt(53));
        long span = SPANS[random.nextInt(SPANS.length)];
        double awkwardShare = new double[] {0, 0, 0.001, 1}[random.nextInt(4)];
        double gapShare = new double[] {0, 0.3, 0.3, 1}[random.nextInt(4)];
        return () -> {
            if (random.nextDouble() < awkwardShare) {
                return random.nextBoolean() ? AWKWARD[random.nextInt(AWKWARD.length)] : random.nextGaussian();
            }
            long steps = random.nextBoolean() ? random.nextInt(2) * span : random.nextLong(span + 1);
            return random.nextDouble() < gapShare
                    ? Double.NaN
                    : BigDecimal.valueOf(least + steps, decimals).doubleValue();
        };
    }

    private static long[] bits(double... values) {
        return Arrays.stream(values).mapToLong(Double::doubleToLongBits).toArray();
    }

    @ParameterizedTest
    @CsvSource({
        "0, 254, 1",
        "0, 255, 2",
        "-1.5, 1.25, 2",
        "20240101, 20240131, 1",
        "0.01, 9999999.99, 4",
        "0, 0.3333333333333333, 8"
    })
    void shortNumbersTakeFewBytes(double least, double most, int bytes) {
        assertThat(PackedNumbers.fitting(new double[] {least, Double.NaN, most}, 3)
                        .width())
                .isEqualTo(bytes);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theFileHasNoNameWhileItIsUsedAndIsGoneAfterwards() {
        StoredNumbers stored;
        try (ColumnStore store = new ColumnStore(0, folder)) {
            stored = StoredNumbers.of(new double[] {1, 2, 3}, store);

            assertThat(folder).isEmptyDirectory();
            assertThat(stored.toArray()).containsExactly(1, 2, 3);
        }
        assertThatThrownBy(stored::toArray).isInstanceOf(TableException.class);
    }

    @Test
    void threadsShareAFile() {
        try (ColumnStore store = new ColumnStore(0, folder);
                FoldPool pool = new FoldPool(4)) {
            pool.each(IntStream.range(0, 16).boxed().toList(), seed -> {
                double[] values = new Random(seed).doubles(10_000).toArray();
                assertThat(StoredNumbers.of(values, store).toArray()).isEqualTo(values);
            });
        }
    }

    @Test
    void aFolderThatCannotBeWrittenIsNamedOnlyOnceItIsNeeded() {
        try (ColumnStore store = new ColumnStore(3, folder.resolve("absent"))) {
            assertThat(StoredNumbers.of(new double[] {1, 2, 3}, store).get(2)).isEqualTo(3);
            assertThatThrownBy(() -> StoredNumbers.of(new double[] {4}, store))
                    .isInstanceOf(TableException.class)
                    .hasMessageContainingAll("absent", "no such folder", "java.io.tmpdir", "larger heap");
        }
    }
}
