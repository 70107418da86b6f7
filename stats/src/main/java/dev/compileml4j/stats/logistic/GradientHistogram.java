package dev.compileml4j.stats.logistic;

import java.util.stream.IntStream;

/** Sums of the loss's negative gradient and of its hessian, by cell. */
public final class GradientHistogram {
    /** Interleaved, so that a row touches one cache line. */
    private final double[] sums;

    public GradientHistogram(int cells) {
        sums = new double[2 * cells];
    }

    public int cells() {
        return sums.length / 2;
    }

    public void add(int cell, double gradient, double hessian) {
        sums[2 * cell] += gradient;
        sums[2 * cell + 1] += hessian;
    }

    public double gradient(int cell) {
        return sums[2 * cell];
    }

    public double hessian(int cell) {
        return sums[2 * cell + 1];
    }

    public GradientSums at(int cell) {
        return new GradientSums(gradient(cell), hessian(cell));
    }

    public GradientSums total() {
        double gradient = 0;
        double hessian = 0;
        for (int cell = 0; cell < cells(); cell++) {
            gradient += gradient(cell);
            hessian += hessian(cell);
        }
        return new GradientSums(gradient, hessian);
    }

    /** Values by cell, less their mean over the rows. */
    public double[] centred(double[] values) {
        double weighted = 0;
        double weight = 0;
        for (int cell = 0; cell < values.length; cell++) {
            weighted += hessian(cell) * values[cell];
            weight += hessian(cell);
        }
        double mean = weight > 0 ? weighted / weight : 0;
        double[] centred = new double[values.length];
        for (int cell = 0; cell < values.length; cell++) {
            centred[cell] = values[cell] - mean;
        }
        return centred;
    }

    /** The direction that moves each cell by its value. */
    public GradientSums along(double[] values) {
        double gradient = 0;
        double hessian = 0;
        for (int cell = 0; cell < values.length; cell++) {
            gradient += gradient(cell) * values[cell];
            hessian += hessian(cell) * values[cell] * values[cell];
        }
        return new GradientSums(gradient, hessian);
    }

    /** Adds this histogram's cells into coarser ones; a negative target leaves a cell out. */
    public GradientHistogram regroup(int[] targetOfCell, int targets) {
        GradientHistogram coarse = new GradientHistogram(targets);
        for (int cell = 0; cell < targetOfCell.length; cell++) {
            if (targetOfCell[cell] >= 0) {
                coarse.add(targetOfCell[cell], gradient(cell), hessian(cell));
            }
        }
        return coarse;
    }

    /** The cells to cut above, so that about {@code wanted} groups of similar weight remain. */
    public int[] evenCuts(int wanted) {
        if (cells() <= wanted) {
            return IntStream.range(0, cells() - 1).toArray();
        }
        double left = total().hessian();
        double filled = 0;
        int toFill = wanted;
        IntStream.Builder cuts = IntStream.builder();
        for (int cell = 0; cell < cells() - 1 && toFill > 1; cell++) {
            filled += hessian(cell);
            if (filled + hessian(cell + 1) / 2 >= left / toFill) {
                cuts.add(cell);
                left -= filled;
                filled = 0;
                toFill--;
            }
        }
        return cuts.build().toArray();
    }

    void add(GradientHistogram more) {
        for (int index = 0; index < sums.length; index++) {
            sums[index] += more.sums[index];
        }
    }

    public void subtract(GradientHistogram part) {
        for (int index = 0; index < sums.length; index++) {
            sums[index] -= part.sums[index];
        }
    }
}
