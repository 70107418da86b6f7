package dev.compileml4j.stats.binning;

import java.util.Arrays;
import java.util.List;

/**
 * The way that risk may go along a number's bins.
 *
 * @param direction +1 if it starts by rising, -1 if by falling, and 0 if it is free
 * @param turn the cut after which it goes the other way
 */
public record Trend(int direction, int turn) {

    /** Lets a bin without rows follow its neighbours. */
    private static final double LEAST_WEIGHT = 1e-9;

    public static Trend monotone(int direction) {
        return new Trend(direction, Integer.MAX_VALUE);
    }

    /** The peak or the valley that comes nearest to these values. */
    public static Trend withOneTurn(double[] values, double[] weights) {
        Trend best = monotone(0);
        double least = Double.POSITIVE_INFINITY;
        for (int turn = 0; turn < values.length - 1; turn++) {
            for (Trend trend : List.of(new Trend(1, turn), new Trend(-1, turn))) {
                double error = squares(trend.correction(values, weights), weights);
                if (error < least) {
                    least = error;
                    best = trend;
                }
            }
        }
        return best;
    }

    /** The weighted sum of the squares of some changes. */
    public static double squares(double[] changes, double[] weights) {
        double sum = 0;
        for (int bin = 0; bin < changes.length; bin++) {
            sum += weights[bin] * changes[bin] * changes[bin];
        }
        return sum;
    }

    /** +1 if risk may not fall across a cut, -1 if it may not rise, and otherwise 0. */
    public int slopeAt(int cut) {
        return direction * Integer.compare(turn, cut);
    }

    /** The least weighted change that makes the values follow the trend. */
    public double[] correction(double[] values, double[] weights) {
        double[] change = nearest(values, weights);
        Arrays.setAll(change, bin -> change[bin] - values[bin]);
        return change;
    }

    /** Isotonic regression: the values, with the neighbours that go against the trend pooled at their weighted mean. */
    public double[] nearest(double[] values, double[] weights) {
        int[] start = new int[values.length + 1];
        double[] mean = new double[values.length];
        double[] weight = new double[values.length];
        int pools = 0;
        for (int bin = 0; bin < values.length; bin++) {
            start[pools] = bin;
            mean[pools] = values[bin];
            weight[pools++] = Math.max(weights[bin], LEAST_WEIGHT);
            while (pools > 1 && slopeAt(start[pools - 1] - 1) * (mean[pools - 1] - mean[pools - 2]) < 0) {
                pools--;
                weight[pools - 1] += weight[pools];
                mean[pools - 1] += (mean[pools] - mean[pools - 1]) * weight[pools] / weight[pools - 1];
            }
        }
        start[pools] = values.length;
        double[] pooled = new double[values.length];
        for (int pool = 0; pool < pools; pool++) {
            Arrays.fill(pooled, start[pool], start[pool + 1], mean[pool]);
        }
        return pooled;
    }
}
