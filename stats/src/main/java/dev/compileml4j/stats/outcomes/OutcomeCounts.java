package dev.compileml4j.stats.outcomes;

/**
 * The outcomes of a group of rows.
 *
 * @param weight the sum of the rows' weights
 * @param squaredWeight the sum of the squares of the independent cases' weights, which says how uneven the weights are
 * @param badWeight the sum of each weight times its outcome
 */
public record OutcomeCounts(long rows, double weight, double squaredWeight, double badWeight) {
    public static final OutcomeCounts NONE = new OutcomeCounts(0, 0, 0, 0);

    public double goodWeight() {
        return weight - badWeight;
    }

    /** The weighted share of bad rows; NaN for a group of no weight. */
    public double badRate() {
        return badWeight / weight;
    }

    /** The bad rate, but 0 for a group of no weight, and held within 0 to 1 against the rounding in {@link #minus}. */
    public double boundedBadRate() {
        return weight > 0 ? Math.min(1, Math.max(0, badRate())) : 0;
    }

    /** The log-likelihood of the outcomes at their own bad rate. */
    public double logLikelihood() {
        double rate = boundedBadRate();
        return rate <= 0 || rate >= 1
                ? 0
                : weight * (rate * StrictMath.log(rate) + (1 - rate) * StrictMath.log1p(-rate));
    }

    /** The number of bad rows, for a group in which every weight is 1. */
    public long bads() {
        return (long) badWeight;
    }

    /** Kish's effective sample size, so that scaling every weight up does not pass for more evidence. */
    public double effectiveRows() {
        return squaredWeight > 0 ? weight * weight / squaredWeight : 0;
    }

    public OutcomeCounts plus(OutcomeCounts other) {
        return new OutcomeCounts(
                rows + other.rows,
                weight + other.weight,
                squaredWeight + other.squaredWeight,
                badWeight + other.badWeight);
    }

    /** What is left without {@code part}, which must be some of these rows. */
    public OutcomeCounts minus(OutcomeCounts part) {
        return new OutcomeCounts(
                rows - part.rows, weight - part.weight, squaredWeight - part.squaredWeight, badWeight - part.badWeight);
    }
}
