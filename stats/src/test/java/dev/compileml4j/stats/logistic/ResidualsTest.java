package dev.compileml4j.stats.logistic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The passes over the rows are held to the formulas, worked out row by row in doubles. */
class ResidualsTest {
    private static final int LARGE = 2 * RowCells.CHUNK_ROWS + 77;
    private static final int FOLD = 2;

    private final Random random = new Random(1);
    private final FoldPool pool = new FoldPool(3);

    @AfterEach
    void close() {
        pool.close();
    }

    @ParameterizedTest
    @CsvSource({"3000, 0.1, 16, false", "70001, 0.1, 16, true", "70001, 0.9, 300, true", "70001, 0.00005, 16, false"})
    void sumsAndLossFollowTheFormulas(int rows, double badRate, int width, boolean whole) {
        Folds folds = folds(rows, badRate);
        RowBins first = bins(rows, 2 * width);
        RowBins second = bins(rows, 16);
        int[] halved = IntStream.range(0, first.cells()).map(bin -> bin / 2).toArray();
        RowCells grid = new CrossedBins(new RegroupedBins(first, halved, width), second);
        IntUnaryOperator cellOfRow = row -> first.at(row) / 2 * 16 + second.at(row);
        double[] ofFirst = random.doubles(first.cells(), -1, 1).toArray();
        double[] ofGrid = random.doubles(grid.cells(), -1, 1).toArray();

        Residuals residuals = new Residuals(folds, FOLD, pool);
        residuals.add(first, ofFirst);
        residuals.add(grid, ofGrid);
        GradientHistogram sums = residuals.histograms(List.of(first, grid)).get(1);

        GradientHistogram expected = new GradientHistogram(grid.cells());
        double loss = 0;
        for (int row = 0; row < rows; row++) {
            int cell = cellOfRow.applyAsInt(row);
            double pd = 1 / (1 + Math.exp(-residuals.prior() - ofFirst[first.at(row)] - ofGrid[cell]));
            double weight = folds.weights()[row];
            if (row >= folds.start(FOLD) && row < folds.end(FOLD)) {
                loss -= weight * Math.log(folds.target()[row] == 1 ? pd : 1 - pd);
            } else {
                expected.add(cell, weight * (folds.target()[row] - pd), weight * pd * (1 - pd));
            }
        }
        double error = whole ? 2e-4 : 1e-5;
        for (int cell = 0; cell < grid.cells(); cell++) {
            assertThat(sums.gradient(cell)).isCloseTo(expected.gradient(cell), within(error));
            assertThat(sums.hessian(cell)).isCloseTo(expected.hessian(cell), within(error));
        }
        assertThat(residuals.heldOutLoss()).isCloseTo(loss, within(1e-6));
        assertThat(residuals.sample(100, () -> 0.5).isPresent()).isEqualTo(whole);
    }

    /** Each chunk waits until all have been started, which fewer threads than chunks could never do. */
    @Test
    void oneFitGivesWorkToMoreThreadsThanThereAreFolds() {
        int chunks = Folds.ALL.size() + 2;
        int rows = chunks * RowCells.CHUNK_ROWS;
        RowBins column = bins(rows, 2);
        Set<Thread> working = ConcurrentHashMap.newKeySet();
        CountDownLatch started = new CountDownLatch(chunks);
        RowCells watched = new RowCells() {
            @Override
            public int rows() {
                return rows;
            }

            @Override
            public int cells() {
                return column.cells();
            }

            @Override
            public RowBins around(int row) {
                if (working.add(Thread.currentThread())) {
                    started.countDown();
                    assertThatCode(() -> assertThat(started.await(1, TimeUnit.MINUTES))
                                    .isTrue())
                            .doesNotThrowAnyException();
                }
                return column;
            }
        };

        try (FoldPool many = new FoldPool(16)) {
            new Residuals(folds(rows, 0.1), Folds.NONE, many).histogram(watched);
        }
        assertThat(working).hasSize(chunks);
    }

    @Test
    void theLargestDerivativesOverflowNoSum() {
        for (int wrongAbout = 0; wrongAbout <= 1; wrongAbout++) {
            int outcome = wrongAbout;
            double[] bad = IntStream.range(0, LARGE)
                    .mapToDouble(row -> row < LARGE - 1000 ? outcome : 1 - outcome)
                    .toArray();
            Residuals residuals = new Residuals(new Folds(Dataset.unweighted(List.of(), bad), 0), Folds.NONE, pool);
            RowBins all = bins(LARGE, 1);
            residuals.add(all, new double[] {outcome == 1 ? -40 : 40});

            assertThat(residuals.histogram(all).gradient(0))
                    .isCloseTo((2 * outcome - 1) * (LARGE - 1000), within(1e-3));
        }
    }

    @Test
    void aSampleIsUnbiasedAndTakesNoHeldOutRow() {
        Folds folds = folds(LARGE, 0.1);
        RowBins column = bins(LARGE, 4);
        Residuals residuals = new Residuals(folds, FOLD, pool);
        residuals.add(column, new double[] {-1, 0, 0.5, 2});
        GradientHistogram all = residuals.histogram(column);

        int draws = 50;
        GradientHistogram drawn = new GradientHistogram(column.cells());
        for (int draw = 0; draw < draws; draw++) {
            GradientSample sample = residuals.sample(10_000, random::nextDouble).orElseThrow();
            int[] places = IntStream.range(0, sample.size()).toArray();
            assertThat(sample.size()).isBetween(8000, 10_001);
            assertThat(Arrays.stream(places).map(sample::row).allMatch(residuals::trainsOn))
                    .isTrue();
            drawn.add(sample.histogram(sample.pick(column), places, 0, 5000));
            drawn.add(sample.histogram(sample.pick(column), places, 5000, places.length));
        }
        for (int bin = 0; bin < column.cells(); bin++) {
            assertThat(drawn.gradient(bin) / draws).isCloseTo(all.gradient(bin), within(20.0));
            assertThat(drawn.hessian(bin) / draws).isCloseTo(all.hessian(bin), within(20.0));
        }
    }

    @Test
    void routingFindsTheLeafThatAWalkFinds() {
        int rows = 20_003;
        for (int tree = 0; tree < 10; tree++) {
            LeafRouting routing = new LeafRouting();
            int[] expected = new int[rows];
            for (int next = 1; next < (tree == 0 ? 256 : 16); next++) {
                RowBins column = bins(rows, new int[] {2, 97, 128, 129, 256, 300}[random.nextInt(6)]);
                int cut = random.nextInt(column.cells());
                boolean range = random.nextBoolean();
                int[] stays = IntStream.range(0, column.cells())
                        .map(bin -> (range ? bin < cut : random.nextBoolean()) ? 1 : 0)
                        .toArray();
                stays[stays.length - 1] = random.nextInt(2);
                int leaf = random.nextInt(next);
                routing.split(leaf, column, stays);
                for (int row = 0; row < rows; row++) {
                    expected[row] = expected[row] == leaf && stays[column.at(row)] == 0 ? next : expected[row];
                }
            }
            assertThat(IntStream.range(0, rows)
                            .map(routing.leafOfRow(rows, pool)::at)
                            .toArray())
                    .isEqualTo(expected);
        }
    }

    @Test
    void theQuickLogarithmIsWithinItsStatedError() {
        assertThat(QuickLogarithm.of(1)).isZero();
        assertThat(random.doubles(100_000, -700, 700)
                        .map(power -> Math.exp(random.nextBoolean() ? power : power / 1000))
                        .map(value -> Math.abs(QuickLogarithm.of(value) - StrictMath.log(value)))
                        .max()
                        .orElseThrow())
                .isLessThan(1e-12);
    }

    private Folds folds(int rows, double badRate) {
        double[] bad = random.doubles(rows).map(lot -> lot < badRate ? 1 : 0).toArray();
        double[] weights = random.ints(rows, 0, 4).asDoubleStream().toArray();
        return new Folds(new Dataset(List.of(), bad, weights), 0);
    }

    private RowBins bins(int rows, int bins) {
        return RowBins.of(rows, bins, row -> random.nextInt(bins));
    }
}
