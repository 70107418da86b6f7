package dev.compileml4j.stats.sample;

import java.util.Arrays;
import java.util.List;

/**
 * The training data. Its arrays are shared, not copied, and nobody changes them.
 *
 * @param target by row, 1 for a bad outcome and 0 for a good one, or a teacher's probability of a bad one
 * @param weights by row, finite and not negative; only their ratios matter. An aggregated row has the weight of all
 *     its cases
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are large, and are never compared.
public record Dataset(List<Column> columns, double[] target, double[] weights, Sampling sampling) {
    public Dataset {
        columns = List.copyOf(columns);
        if (weights.length != target.length
                || sampling.rows() != target.length
                || columns.stream().anyMatch(column -> column.rows() != target.length)) {
            throw new IllegalArgumentException("the columns, the target and the weights must have one length");
        }
        if (!Arrays.stream(target).allMatch(value -> value >= 0 && value <= 1)) {
            throw new IllegalArgumentException("the target must lie between 0 and 1");
        }
        if (!Arrays.stream(weights).allMatch(weight -> weight >= 0 && Double.isFinite(weight))
                || Arrays.stream(weights).noneMatch(weight -> weight > 0)) {
            throw new IllegalArgumentException("the weights must be finite, not negative and not all zero");
        }
    }

    /** Data in which each row is one independent case. */
    public Dataset(List<Column> columns, double[] target, double[] weights) {
        this(columns, target, weights, Sampling.independent(target.length));
    }

    /** Data in which every row counts the same. */
    public static Dataset unweighted(List<Column> columns, double[] target) {
        double[] weights = new double[target.length];
        Arrays.fill(weights, 1);
        return new Dataset(columns, target, weights);
    }

    public int rows() {
        return target.length;
    }
}
