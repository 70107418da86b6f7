package dev.compileml4j.governance.monitor;

import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.ranking.RankingEstimate;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The good and the bad rows at each score, which is all that Gini and KS need. A long scale is cut into 1,001 steps. */
final class ScoreOutcomes {
    private static final int MOST_STEPS = 1001;
    private static final double Z = 1.959963984540054;

    private final long scoresOfAStep;

    // Each step has an entry for its good rows, and then one for its bad rows.
    private final double[] weights;
    private final double[] squares;

    ScoreOutcomes(long scale) {
        scoresOfAStep = scale / MOST_STEPS + 1;
        weights = new double[2 * (int) (scale / scoresOfAStep + 1)];
        squares = new double[weights.length];
    }

    void add(long latentInt, boolean bad, double weight) {
        int entry = 2 * (int) (latentInt / scoresOfAStep) + (bad ? 1 : 0);
        weights[entry] += weight;
        squares[entry] += weight * weight;
    }

    void merge(ScoreOutcomes other) {
        Arrays.setAll(weights, entry -> weights[entry] + other.weights[entry]);
        Arrays.setAll(squares, entry -> squares[entry] + other.squares[entry]);
    }

    /** Empty without both good and bad rows. */
    Optional<RankingPower> ranking() {
        int[] used = IntStream.range(0, weights.length)
                .filter(entry -> weights[entry] > 0)
                .toArray();
        double[] cases = of(used, entry -> weights[entry] * (weights[entry] / squares[entry]));
        // Each entry is an aggregated row, whose cases are independent.
        byte[] aggregated = new byte[used.length];
        Arrays.fill(aggregated, (byte) (Sampling.WHOLE + 1));
        RankingEstimate estimate = RankingEstimate.of(
                of(used, entry -> (double) (entry >> 1)),
                of(used, entry -> entry % 2),
                of(used, entry -> weights[entry]),
                new Sampling(cases, cases, IntStream.range(0, used.length).toArray(), aggregated));
        return Double.isNaN(estimate.ks())
                ? Optional.empty()
                : Optional.of(new RankingPower(estimate.gini(), ksInterval(estimate.ks()), false));
    }

    private static double[] of(int[] entries, IntToDoubleFunction figure) {
        return Arrays.stream(entries).mapToDouble(figure).toArray();
    }

    /** That of the difference between two shares, at the score where it is widest, each adjusted as by Agresti and Caffo. */
    private Interval ksInterval(double ks) {
        double[] total = new double[2];
        double[] squared = new double[2];
        for (int entry = 0; entry < weights.length; entry++) {
            total[entry % 2] += weights[entry];
            squared[entry % 2] += squares[entry];
        }
        double good = 0;
        double bad = 0;
        for (int entry = 0; entry < weights.length && Math.abs(good - bad) < ks - 1e-9; entry += 2) {
            good += weights[entry] / total[0];
            bad += weights[entry + 1] / total[1];
        }
        double margin = Z
                * Math.sqrt(variance(good, total[0] * (total[0] / squared[0]))
                        + variance(bad, total[1] * (total[1] / squared[1])));
        return new Interval(ks, Math.max(0, ks - margin), Math.min(1, ks + margin));
    }

    private static double variance(double share, double rows) {
        double adjusted = (share * rows + 1) / (rows + 2);
        return adjusted * (1 - adjusted) / (rows + 2);
    }
}
