package dev.compileml4j.compiler.learn;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Neighbouring cells of one axis that share their values: one value in a main effect, a row of them in a pair's grid.
 * The equations are in {@code docs/learner.md}.
 *
 * @param weights by value, the hessian of the rows that it scores
 */
@SuppressWarnings("ArrayRecordComponent") // Strips are never compared.
record Strip(int lastCell, double[] values, double[] weights) {
    /**
     * Merges neighbours, cheapest first, while a merge adds at most {@code maxLoss} of weighted squared error. A merged strip
     * is one weighted mean of its two parts, so whatever was monotone stays so.
     */
    static List<Strip> merge(List<Strip> strips, double maxLoss) {
        List<Strip> merged = new ArrayList<>(strips);
        List<Double> losses = new ArrayList<>();
        for (int index = 1; index < merged.size(); index++) {
            losses.add(merged.get(index - 1).lossWith(merged.get(index)));
        }
        while (!losses.isEmpty()) {
            double least = Collections.min(losses);
            if (least > maxLoss) {
                break;
            }
            int index = losses.indexOf(least);
            Strip joined = merged.get(index).with(merged.remove(index + 1));
            merged.set(index, joined);
            losses.remove(index);
            if (index > 0) {
                losses.set(index - 1, merged.get(index - 1).lossWith(joined));
            }
            if (index < losses.size()) {
                losses.set(index, joined.lossWith(merged.get(index + 1)));
            }
        }
        return merged;
    }

    /** The axis whose cells are these strips. */
    static CellAxis axisOf(List<Strip> strips, CellAxis fine) {
        return fine.keepingCutsAbove(strips.stream()
                .limit(strips.size() - 1L)
                .mapToInt(Strip::lastCell)
                .toArray());
    }

    private Strip with(Strip next) {
        double own = 0;
        double both = 0;
        double[] sum = new double[values.length];
        for (int index = 0; index < sum.length; index++) {
            sum[index] = weights[index] + next.weights[index];
            own += weights[index];
            both += sum[index];
        }
        double share = both > 0 ? own / both : 0.5;
        double[] mean = new double[values.length];
        for (int index = 0; index < mean.length; index++) {
            mean[index] = next.values[index] + share * (values[index] - next.values[index]);
        }
        return new Strip(next.lastCell, mean, sum);
    }

    private double lossWith(Strip next) {
        double[] mean = with(next).values;
        return lossAt(mean) + next.lossAt(mean);
    }

    private double lossAt(double[] replacement) {
        double loss = 0;
        for (int index = 0; index < values.length; index++) {
            double error = values[index] - replacement[index];
            loss += weights[index] * error * error;
        }
        return loss;
    }
}
