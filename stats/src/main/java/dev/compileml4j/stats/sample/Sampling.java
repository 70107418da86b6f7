package dev.compileml4j.stats.sample;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a table stand to the cases behind them, which decides how much evidence they are. The arrays have one
 * entry a row, are shared, and nobody changes them.
 *
 * @param counts the rows that it would be in a table with one for each record: 1, unless it is aggregated
 * @param cases the independent cases that it stands for: its count, or 1/k for each of k copies
 * @param cluster the first of the rows that depend on each other, as copies or as one customer's; or the first part of
 *     an aggregated row
 * @param part {@link #WHOLE}, or from 1 on for the parts of an aggregated row, which go to different folds
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are large, and are never compared.
public record Sampling(double[] counts, double[] cases, int[] cluster, byte[] part) {
    public static final byte WHOLE = 0;

    private static final int MOST_CASES_OF_A_PERSON = 200;

    /** Each row is one case, and has nothing to do with the others. */
    public static Sampling independent(int rows) {
        double[] ones = new double[rows];
        Arrays.fill(ones, 1);
        return new Sampling(ones, ones, IntStream.range(0, rows).toArray(), new byte[rows]);
    }

    public int rows() {
        return cases.length;
    }

    /** The sum of the counts. */
    public long records() {
        return Arrays.stream(counts).mapToLong(count -> (long) count).sum();
    }

    /** The sum of the counts, each with its row's share, such as 1 for a bad row and 0 for a good one. */
    public double recordsOf(double[] shareOfRow) {
        return IntStream.range(0, rows())
                .mapToDouble(row -> counts[row] * shareOfRow[row])
                .reduce(0, Double::sum);
    }

    /** The same for the cases. */
    public double casesOf(double[] shareOfRow) {
        return IntStream.range(0, rows())
                .mapToDouble(row -> cases[row] * shareOfRow[row])
                .reduce(0, Double::sum);
    }

    /** The records that are copies of another, which itself is not counted. */
    public long copies() {
        return Math.round(IntStream.range(0, rows())
                .mapToDouble(row -> counts[row] - cases[row])
                .reduce(0, Double::sum));
    }

    public double allCases() {
        return Arrays.stream(cases).reduce(0, Double::sum);
    }

    /**
     * By row, the people that it stands for, when their outcomes must not be told. A customer's rows are one person together.
     * A cluster too large to be a person's, such as a branch, has one for every {@value #MOST_CASES_OF_A_PERSON} cases.
     */
    public double[] people() {
        double[] ofCluster = new double[rows()];
        IntStream.range(0, rows()).forEach(row -> ofCluster[cluster[row]] += cases[row]);
        return IntStream.range(0, rows())
                .mapToDouble(row -> part[row] == WHOLE
                        ? cases[row] / Math.max(1, Math.min(MOST_CASES_OF_A_PERSON, ofCluster[cluster[row]]))
                        : cases[row])
                .toArray();
    }

    /**
     * Those of some labels that too few customers have, however many rows. Where the clusters are few, such as branches, a tenth
     * of them is enough.
     *
     * @param labelOfRow null for a gap
     */
    public <K> Set<K> heldByFew(Collection<K> labels, IntFunction<@Nullable K> labelOfRow) {
        long clusters =
                IntStream.range(0, rows()).filter(row -> cluster[row] == row).count();
        long least = Math.min(Column.FEWEST_ROWS_OF_A_LABEL, clusters / 10);
        Map<K, Set<Integer>> holders = new HashMap<>();
        labels.forEach(label -> holders.put(label, new HashSet<>()));
        for (int row = 0; row < rows() && !holders.isEmpty(); row++) {
            K label = labelOfRow.apply(row);
            Set<Integer> seen = holders.get(label);
            // The cases of an aggregated row that was split are different people.
            if (seen != null && (part[row] != WHOLE || (seen.add(cluster[row]) && seen.size() >= least))) {
                holders.remove(label);
            }
        }
        return holders.keySet();
    }

    /** Kish's effective sample size: the number of equal, independent cases that would be as much evidence. */
    public double effectiveCases(double[] weights) {
        double heaviest = Arrays.stream(weights).max().orElseThrow();
        double sum = 0;
        double squares = 0;
        for (int row = 0; row < weights.length; row++) {
            double weight = weights[row] / heaviest;
            sum += weight;
            squares += weight * weight / cases[row];
        }
        return sum * (sum / squares);
    }
}
