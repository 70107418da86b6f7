package dev.compileml4j.stats.sample;

import java.util.Arrays;
import java.util.stream.IntStream;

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
