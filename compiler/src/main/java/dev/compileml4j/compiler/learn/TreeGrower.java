package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.logistic.Residuals;
import java.util.List;
import java.util.Optional;

/**
 * Grows one tree greedily from histograms. Under a constraint, each split bounds the leaves on its two sides.
 *
 * @param axes those of the features that it may split on
 * @param rows those to grow it on, which it reorders
 */
@SuppressWarnings("ArrayRecordComponent") // Growers are never compared.
record TreeGrower(Residuals residuals, FeatureAxes features, List<CellAxis> axes, int[] rows) {
    private static final double RATE = 0.1;
    private static final double RIDGE = 10;
    private static final double MIN_HESSIAN = 0.5;

    /** The range allowed for the values under a node. */
    private record Bounds(double low, double high) {
        /** Newton's step overshoots where the model is confidently wrong. */
        static final Bounds WIDEST = new Bounds(-10, 10);

        double valueOf(GradientSums sums) {
            return Math.max(low, Math.min(high, sums.gradient() / (sums.hessian() + RIDGE)));
        }

        double gainOf(GradientSums sums) {
            double value = valueOf(sums);
            return value * (2 * sums.gradient() - value * (sums.hessian() + RIDGE));
        }

        /** The part above {@code middle} for +1, the part below for -1, and the whole for 0. */
        Bounds side(int side, double middle) {
            return new Bounds(side > 0 ? middle : low, side < 0 ? middle : high);
        }
    }

    private record Choice(CellAxis axis, double threshold, GradientSums left, GradientSums right) {}

    DecisionTree grow(int depth) {
        List<GradientHistogram> histograms = histograms(0, rows.length);
        GradientSums total =
                histograms.isEmpty() ? GradientSums.ZERO : histograms.get(0).total();
        return grow(0, rows.length, histograms, total, Bounds.WIDEST, depth);
    }

    private DecisionTree grow(
            int from, int to, List<GradientHistogram> histograms, GradientSums total, Bounds bounds, int depth) {
        Optional<Choice> best = depth == 0 ? Optional.empty() : bestSplit(histograms, total, bounds);
        if (best.isEmpty()) {
            return new DecisionTree.Leaf(RATE * bounds.valueOf(total));
        }
        Choice choice = best.get();
        CellAxis axis = choice.axis();
        int middle = from;
        List<GradientHistogram> left = List.of();
        List<GradientHistogram> right = List.of();
        if (depth > 1) {
            // Only the smaller side is counted; the parent's histograms become the other's.
            middle = axis.partition(choice.threshold(), rows, from, to);
            boolean leftIsSmaller = middle - from < to - middle;
            List<GradientHistogram> smaller = leftIsSmaller ? histograms(from, middle) : histograms(middle, to);
            for (int index = 0; index < smaller.size(); index++) {
                histograms.get(index).subtract(smaller.get(index));
            }
            left = leftIsSmaller ? smaller : histograms;
            right = leftIsSmaller ? histograms : smaller;
        }
        double between = (bounds.valueOf(choice.left()) + bounds.valueOf(choice.right())) / 2;
        return new DecisionTree.Split(
                features.indexOf(axis),
                choice.threshold(),
                grow(from, middle, left, choice.left(), bounds.side(-axis.direction(), between), depth - 1),
                grow(middle, to, right, choice.right(), bounds.side(axis.direction(), between), depth - 1));
    }

    private List<GradientHistogram> histograms(int from, int to) {
        return axes.stream()
                .map(axis -> axis.regroup(residuals.histogram(axis.column().binOfRow(), rows, from, to)))
                .toList();
    }

    private Optional<Choice> bestSplit(List<GradientHistogram> histograms, GradientSums total, Bounds bounds) {
        Optional<Choice> best = Optional.empty();
        double bestGain = bounds.gainOf(total);
        for (int index = 0; index < axes.size(); index++) {
            CellAxis axis = axes.get(index);
            GradientHistogram histogram = histograms.get(index);
            double gradient = 0;
            double hessian = 0;
            for (int cell = 0; cell < axis.cells() - 1; cell++) {
                gradient += histogram.gradient(cell);
                hessian += histogram.hessian(cell);
                GradientSums left = new GradientSums(gradient, hessian);
                GradientSums right = total.minus(left);
                double gain = bounds.gainOf(left) + bounds.gainOf(right);
                if (gain > bestGain
                        && Math.min(left.hessian(), right.hessian()) >= MIN_HESSIAN
                        && axis.direction() * (bounds.valueOf(right) - bounds.valueOf(left)) >= 0) {
                    bestGain = gain;
                    best = Optional.of(new Choice(axis, axis.cutAbove(cell), left, right));
                }
            }
        }
        return best;
    }
}
