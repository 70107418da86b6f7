package dev.compileml4j.stats.logistic;

/** Each row's negative gradient and hessian of the cross-entropy. They are 0 until they are set. */
sealed interface Derivatives permits FloatDerivatives, WholeDerivatives {
    /** The most rows in one call. So many stay in the processor's cache from one call to the next. */
    int BLOCK_ROWS = 4096;

    void set(double[] odds, int from, int to);

    void addTo(GradientHistogram histogram, RowBins bins, int from, int to);

    double gradient(int row);

    double hessian(int row);
}
