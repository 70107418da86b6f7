package dev.compileml4j.stats.inference;

/**
 * Some rows and what they weigh.
 *
 * @param squaredWeight the sum of the weights' squares, which says how uneven they are
 */
public record WeightSum(long rows, double weight, double squaredWeight) {
    public static final WeightSum NONE = new WeightSum(0, 0, 0);

    /** With one more row. A row of weight 0 is left out. */
    public WeightSum plus(double rowWeight) {
        return rowWeight == 0
                ? this
                : new WeightSum(rows + 1, weight + rowWeight, squaredWeight + rowWeight * rowWeight);
    }

    public WeightSum plus(WeightSum other) {
        return new WeightSum(rows + other.rows, weight + other.weight, squaredWeight + other.squaredWeight);
    }

    /** Kish's effective sample size. */
    public double effectiveRows() {
        return rows == 0 ? 0 : weight * (weight / squaredWeight);
    }

    boolean isUnweighted() {
        return weight == (double) rows && squaredWeight == (double) rows;
    }
}
