package dev.compileml4j.compiler.learn;

import dev.compileml4j.runtime.contract.Input.TrainingShares;
import dev.compileml4j.runtime.contract.NumberRange;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** What the contract records of a column's training rows, so that a later table can be compared with them. */
final class TrainingInputs {
    /** The extremes of fewer values say little about the next one. */
    private static final int FEWEST_VALUES_FOR_A_RANGE = 30;

    private static final double MILLION = 1e6;

    private TrainingInputs() {}

    /** Of the values that are neither missing nor special codes. */
    static Optional<NumberRange> range(double[] values, List<Double> codes) {
        double[] sortedCodes =
                codes.stream().mapToDouble(code -> code + 0.0).sorted().toArray();
        DoubleSummaryStatistics ordinary = new DoubleSummaryStatistics();
        for (double value : values) {
            if (!Double.isNaN(value) && Arrays.binarySearch(sortedCodes, value + 0.0) < 0) {
                ordinary.accept(value + 0.0);
            }
        }
        // A range of one infinity could not be told from an open one once it is stored.
        boolean known = ordinary.getCount() >= FEWEST_VALUES_FOR_A_RANGE
                && ordinary.getMin() < Double.POSITIVE_INFINITY
                && ordinary.getMax() > Double.NEGATIVE_INFINITY;
        return known ? Optional.of(new NumberRange(ordinary.getMin(), ordinary.getMax())) : Optional.empty();
    }

    static Optional<TrainingShares> shares(double[] weights, IntPredicate isMissing, IntPredicate isPooled) {
        return Optional.of(new TrainingShares(share(weights, isMissing), share(weights, isPooled)));
    }

    /**
     * By rows or by weight, whichever is larger, since a later table may resemble the sample or the population. It is
     * rounded up, so that it is 0 only if there was no such row.
     */
    private static double share(double[] weights, IntPredicate counts) {
        double rows = 0;
        double weight = 0;
        double total = 0;
        for (int row = 0; row < weights.length; row++) {
            total += weights[row];
            if (counts.test(row)) {
                rows++;
                weight += weights[row];
            }
        }
        return Math.min(1, Math.ceil(Math.max(rows * MILLION / weights.length, weight * MILLION / total)) / MILLION);
    }
}
