package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.List;

/**
 * Neighbouring cells of one axis that share their values: one value in a main effect, a row of them in a pair's grid.
 * The equations are in {@code docs/learner.md}.
 *
 * @param weights by value, the hessian of the rows that it scores
 * @param cases by value, how many cases those rows are
 * @param locked whether the cut above it must stay
 */
@SuppressWarnings("ArrayRecordComponent") // Strips are never compared.
record Strip(int lastCell, double[] values, double[] weights, double[] cases, boolean locked) {
    /**
     * When neighbours are merged.
     *
     * @param freeLoss the weighted squared error that any merge may add
     * @param leastCases a value that rests on fewer is merged at any cost; likewise past {@code mostStrips}
     */
    record Limits(double freeLoss, double leastCases, int mostStrips) {}

    /** One strip for each cell of a column's axis, with the mean of its bins' values. The modeller's own cuts are locked. */
    static List<Strip> ofColumn(ColumnTable table, CellAxis axis, double[] valueOfBin, GradientHistogram byBin) {
        GradientHistogram byValueBin = table.byValueBin(byBin);
        double[] mean = new double[axis.cells()];
        double[] weight = new double[axis.cells()];
        double[] cases = new double[axis.cells()];
        boolean[] byHand = new boolean[axis.cells() + 1];
        for (int bin = 0; bin < byValueBin.cells(); bin++) {
            int cell = axis.cellOfBin(bin);
            weight[cell] += byValueBin.hessian(bin);
            mean[cell] +=
                    (valueOfBin[bin] - mean[cell]) * (weight[cell] > 0 ? byValueBin.hessian(bin) / weight[cell] : 1);
            cases[cell] += table.plan().cases()[bin];
            byHand[cell] |= table.plan().handCell()[bin] != ColumnPlan.AUTOMATIC;
        }
        List<Strip> strips = new ArrayList<>();
        for (int cell = 0; cell < mean.length; cell++) {
            // Rounding error may leave a step a hair the wrong way.
            if (cell > 0 && axis.direction() * (mean[cell] - mean[cell - 1]) < 0) {
                mean[cell] = mean[cell - 1];
            }
            strips.add(new Strip(
                    cell,
                    new double[] {mean[cell]},
                    new double[] {weight[cell]},
                    new double[] {cases[cell]},
                    byHand[cell] || byHand[cell + 1]));
        }
        return strips;
    }

    /**
     * Merges neighbours, cheapest first, for as long as the limits allow or demand it. A merged strip is one weighted mean of
     * its two parts, so whatever was monotone stays so.
     */
    static List<Strip> merge(List<Strip> strips, Limits limits) {
        List<Strip> merged = new ArrayList<>(strips);
        List<Double> losses = new ArrayList<>();
        for (int index = 1; index < merged.size(); index++) {
            losses.add(merged.get(index - 1).lossWith(merged.get(index)));
        }
        for (int index = next(merged, losses, limits); index >= 0; index = next(merged, losses, limits)) {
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

    /** The strip to merge with the one after it, or -1. */
    private static int next(List<Strip> strips, List<Double> losses, Limits limits) {
        int cheapest = -1;
        for (int index = 0; index < losses.size(); index++) {
            boolean wanted = losses.get(index) <= limits.freeLoss
                    || strips.size() > limits.mostStrips
                    || strips.get(index).smallValues(limits.leastCases)
                                    + strips.get(index + 1).smallValues(limits.leastCases)
                            > 0;
            if (wanted && !strips.get(index).locked && (cheapest < 0 || losses.get(index) < losses.get(cheapest))) {
                cheapest = index;
            }
        }
        return cheapest;
    }

    /** The axis whose cells are these strips. */
    static CellAxis axisOf(List<Strip> strips, CellAxis fine) {
        return fine.keepingCutsAbove(strips.stream()
                .limit(strips.size() - 1L)
                .mapToInt(Strip::lastCell)
                .toArray());
    }

    /** How many of its values rest on too few cases. */
    int smallValues(double leastCases) {
        int small = 0;
        for (double count : cases) {
            small += count < leastCases ? 1 : 0;
        }
        return small;
    }

    Strip withItsCutLocked() {
        return new Strip(lastCell, values, weights, cases, true);
    }

    Strip with(Strip next) {
        double own = 0;
        double both = 0;
        double[] sum = new double[values.length];
        double[] allCases = new double[values.length];
        for (int index = 0; index < sum.length; index++) {
            sum[index] = weights[index] + next.weights[index];
            allCases[index] = cases[index] + next.cases[index];
            own += weights[index];
            both += sum[index];
        }
        double share = both > 0 ? own / both : 0.5;
        double[] mean = new double[values.length];
        for (int index = 0; index < mean.length; index++) {
            mean[index] = next.values[index] + share * (values[index] - next.values[index]);
        }
        return new Strip(next.lastCell, mean, sum, allCases, next.locked);
    }

    double lossWith(Strip next) {
        double[] mean = with(next).values;
        return lossAt(mean) + next.lossAt(mean);
    }

    double lossAt(double[] replacement) {
        double loss = 0;
        for (int index = 0; index < values.length; index++) {
            double error = values[index] - replacement[index];
            loss += weights[index] * error * error;
        }
        return loss;
    }
}
