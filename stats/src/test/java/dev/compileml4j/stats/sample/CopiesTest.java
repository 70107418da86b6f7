package dev.compileml4j.stats.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.stats.logistic.Residuals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CopiesTest {
    private final Random random = new Random(1);

    @Test
    void oversampledBadRowsAreCopiesAndShareTheirOriginalsFolds() {
        List<double[]> rows = table(400, 1000, 1000, 1000);
        List<double[]> bads = rows.stream().filter(row -> row[3] == 1).toList();
        rows.addAll(bads);
        rows.addAll(bads);
        Collections.shuffle(rows, random);
        Dataset data = dataset(rows, Optional.empty());

        assertThat(data.sampling().copies()).isEqualTo(2L * bads.size());
        assertOneFoldEach(data, row -> System.identityHashCode(rows.get(row)));
    }

    @Test
    void aRepeatedTableOfFewValuesIsAsMuchEvidenceAsOneCopy() {
        List<double[]> once = table(1000, 4, 4, 4);
        List<double[]> thrice =
                Stream.of(once, once, once).flatMap(List::stream).toList();
        Folds folds = new Folds(dataset(thrice, Optional.empty()), 0);

        assertThat(Arrays.stream(folds.weights()).sum()).isCloseTo(1000, within(1e-6));
        try (FoldPool pool = new FoldPool(1)) {
            assertThat(new Residuals(folds, 0, pool).dispersion()).isCloseTo(1, within(0.01));
        }
        assertThat(folds.end(0)).isEqualTo(600);
    }

    @Test
    void rowsThatAreEqualByChanceAreNoCopies() {
        for (int values : new int[] {2, 5, 12, 40, 100}) {
            assertThat(dataset(table(5000, values, values, values), Optional.empty())
                            .sampling()
                            .copies())
                    .as("%d values a column", values)
                    .isZero();
        }
    }

    @Test
    void columnsThatRepeatEachOtherMakeNoCopies() {
        List<double[]> rows = table(3000, 1000, 1, 1);
        rows.forEach(row -> Arrays.fill(row, 1, 3, row[0]));
        assertThat(dataset(rows, Optional.empty()).sampling().copies()).isZero();
    }

    @Test
    void aLargeSegmentOfGoodRowsWithNoFileIsNoCopy() {
        List<double[]> rows = table(1000, 1000, 1000, 1000);
        rows.addAll(Collections.nCopies(300, new double[] {Double.NaN, Double.NaN, Double.NaN, 0}));
        assertThat(dataset(rows, Optional.empty()).sampling().copies()).isZero();
    }

    @Test
    void aCopyUnderAnotherCustomerJoinsTheTwo() {
        List<double[]> rows = table(300, 1000, 1000, 1000);
        IntStream.range(0, 50).forEach(customer -> rows.set(150 + 3 * customer, rows.get(3 * customer + 1)));
        Dataset data = dataset(
                rows, Optional.of(IntStream.range(0, 300).map(row -> row / 3).toArray()));
        assertOneFoldEach(data, row -> row / 3 % 50);
    }

    @Test
    void anAggregatedRowIsDealtOverEveryFoldAndKeepsItsCount() {
        SampledRows rows = SampledRows.of(new double[] {1e10, 1, 90}, Optional.empty(), Optional.empty());
        Sampling sampling = rows.sampling();
        Folds folds =
                new Folds(new Dataset(List.of(), rows.pick(new double[] {0, 0, 1}), sampling.counts(), sampling), 0);

        assertThat(rows.sourceRow()).containsExactly(0, 0, 0, 0, 0, 1, 2, 2, 2, 2, 2);
        assertThat(sampling.records()).isEqualTo(10_000_000_091L);
        for (int fold : Folds.HELD_OUT) {
            assertThat(Arrays.stream(folds.weights(), folds.start(fold), folds.end(fold))
                            .sum())
                    .isCloseTo(2e9, within(2e5));
        }
    }

    /** Three columns with so many values each, and an outcome that has nothing to do with them. */
    private List<double[]> table(int rows, int first, int second, int third) {
        return Stream.generate(() -> new double[] {
                    random.nextInt(first), random.nextInt(second), random.nextInt(third), random.nextInt(5) == 0 ? 1 : 0
                })
                .limit(rows)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static Dataset dataset(List<double[]> rows, Optional<int[]> entities) {
        List<Column> columns = IntStream.range(0, 3)
                .<Column>mapToObj(at -> new Column.Numbers(
                        "c" + at, rows.stream().mapToDouble(row -> row[at]).toArray()))
                .toList();
        double[] bad = rows.stream().mapToDouble(row -> row[3]).toArray();
        double[] ones = Sampling.independent(bad.length).counts();
        Copies copies = new Copies(new EqualRows(columns, bad.length), bad, ones);
        return new Dataset(
                columns,
                bad,
                ones,
                SampledRows.of(ones, Optional.of(copies), entities).sampling());
    }

    private static void assertOneFoldEach(Dataset data, IntUnaryOperator groupOfRow) {
        Folds folds = new Folds(data, 0);
        Map<Integer, Integer> foldOfGroup = new HashMap<>();
        for (int fold : Folds.HELD_OUT) {
            assertThat(folds.end(fold) - folds.start(fold)).isGreaterThan(data.rows() / 6);
            for (int row = folds.start(fold); row < folds.end(fold); row++) {
                assertThat(foldOfGroup.computeIfAbsent(groupOfRow.applyAsInt(folds.sourceRow(row)), unused -> fold))
                        .isEqualTo(fold);
            }
        }
    }
}
