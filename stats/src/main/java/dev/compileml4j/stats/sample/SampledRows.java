package dev.compileml4j.stats.sample;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A table's rows made ready for folds. The cases of an aggregated row are dealt at random into one part for each fold, as
 * they would fall if each had a row of its own. So a row becomes at most five, whatever its count.
 *
 * @param sourceRow by row of the sampling, the table's row that it is, or is a part of
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are large, and are never compared.
public record SampledRows(int[] sourceRow, Sampling sampling) {
    /** More cases are dealt by the normal approximation, not one by one. */
    private static final int MOST_DEALT_SINGLY = 100;

    /**
     * With a customer, a row stays whole.
     *
     * @param counts by row, the records that it stands for
     * @param entities by row, its customer's number, from 0
     */
    public static SampledRows of(double[] counts, Optional<Copies> copies, Optional<int[]> entities) {
        int[] cluster = copies.map(found -> found.originals(entities.isPresent()))
                .orElseGet(() -> IntStream.range(0, counts.length).toArray());
        entities.ifPresent(entity -> join(cluster, entity));
        IntPredicate isSplit = row -> counts[row] > 1
                && entities.isEmpty()
                && copies.filter(found -> found.isCopied(row)).isEmpty();
        int most = IntStream.range(0, counts.length)
                .map(row -> isSplit.test(row) ? Folds.COUNT : 1)
                .sum();
        int[] source = new int[most];
        double[] count = new double[most];
        byte[] part = new byte[most];
        int[] firstPart = new int[counts.length];
        Random random = new Random(0);
        int rows = 0;
        for (int row = 0; row < counts.length; row++) {
            firstPart[row] = rows;
            boolean split = isSplit.test(row);
            double left = counts[row];
            for (int parts = split ? Folds.COUNT : 1; parts > 0; parts--) {
                double taken = parts == 1 ? left : oneShare(left, parts, random);
                if (taken > 0) {
                    source[rows] = row;
                    count[rows] = taken;
                    part[rows++] = split ? (byte) parts : Sampling.WHOLE;
                    left -= taken;
                }
            }
        }
        byte[] parts = Arrays.copyOf(part, rows);
        double[] cases = new double[rows];
        Arrays.setAll(
                cases,
                row -> copies.filter(found -> found.isCopied(source[row]))
                        .map(found -> found.cases(source[row]))
                        .orElse(count[row]));
        int[] clusters = Arrays.stream(source, 0, rows)
                .map(row -> firstPart[cluster[row]])
                .toArray();
        return new SampledRows(
                Arrays.copyOf(source, rows), new Sampling(Arrays.copyOf(count, rows), cases, clusters, parts));
    }

    /** A binomial draw: how many of the cases fall in one of so many parts. */
    private static double oneShare(double cases, int parts, Random random) {
        if (cases <= MOST_DEALT_SINGLY) {
            return IntStream.range(0, (int) cases)
                    .filter(unused -> random.nextInt(parts) == 0)
                    .count();
        }
        double deviation = Math.sqrt(cases * (parts - 1)) / parts;
        return Math.max(0, Math.min(cases, Math.rint(cases / parts + deviation * random.nextGaussian())));
    }

    /** Merges the clusters that share a customer. Each row ends up pointing at the first row of its cluster. */
    private static void join(int[] cluster, int[] entity) {
        int[] firstRow = new int[Arrays.stream(entity).max().orElse(0) + 1];
        Arrays.fill(firstRow, -1);
        for (int row = 0; row < cluster.length; row++) {
            firstRow[entity[row]] = firstRow[entity[row]] < 0 ? row : firstRow[entity[row]];
            int own = root(cluster, row);
            int other = root(cluster, firstRow[entity[row]]);
            cluster[Math.max(own, other)] = Math.min(own, other);
        }
        Arrays.setAll(cluster, row -> root(cluster, row));
    }

    private static int root(int[] parent, int row) {
        int at = row;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    /** From one value for each of the table's rows to one for each of these. */
    public double[] pick(double[] bySourceRow) {
        return sourceRow.length == bySourceRow.length
                ? bySourceRow
                : Arrays.stream(sourceRow).mapToDouble(row -> bySourceRow[row]).toArray();
    }

    private StoredNumbers pick(StoredNumbers bySourceRow) {
        return sourceRow.length == bySourceRow.rows()
                ? bySourceRow
                : bySourceRow.replacedBy(pick(bySourceRow.toArray()));
    }

    public Column pick(Column column) {
        if (column instanceof Column.Numbers numbers) {
            return new Column.Numbers(
                    numbers.name(),
                    pick(numbers.values()),
                    numbers.form(),
                    numbers.specialValues(),
                    numbers.trueOrFalse());
        }
        if (column instanceof Column.Labels text && text.rows() != sourceRow.length) {
            return new Column.Labels(
                    text.name(),
                    text.labels(),
                    Arrays.stream(sourceRow).map(row -> text.labelOfRow()[row]).toArray());
        }
        return column instanceof Column.Codes codes ? new Column.Codes(codes.name(), pick(codes.values())) : column;
    }
}
