package dev.compileml4j.stats.logistic;

import dev.compileml4j.stats.sample.Folds;

/** Derivatives with seven digits each, whatever their size. */
final class FloatDerivatives implements Derivatives {
    private final Folds folds;
    private final float[] gradient;
    private final float[] hessian;

    FloatDerivatives(Folds folds) {
        this.folds = folds;
        gradient = new float[folds.rows()];
        hessian = new float[folds.rows()];
    }

    @Override
    public void set(double[] odds, int from, int to) {
        double[] target = folds.target();
        double[] weights = folds.weights();
        for (int row = from; row < to; row++) {
            double good = 1 / (1 + odds[row]);
            gradient[row] = (float) (weights[row] * (target[row] - 1 + good));
            hessian[row] = (float) (weights[row] * good * (1 - good));
        }
    }

    @Override
    public void addTo(GradientHistogram histogram, RowBins bins, int from, int to) {
        for (int row = from; row < to; row++) {
            histogram.add(bins.at(row), gradient[row], hessian[row]);
        }
    }

    @Override
    public double gradient(int row) {
        return gradient[row];
    }

    @Override
    public double hessian(int row) {
        return hessian[row];
    }
}
