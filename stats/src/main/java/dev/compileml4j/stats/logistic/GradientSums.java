package dev.compileml4j.stats.logistic;

/** The negative gradient and the hessian of the loss along one direction, such as "raise these rows". */
public record GradientSums(double gradient, double hessian) {
    public static final GradientSums ZERO = new GradientSums(0, 0);

    /** The precision of a normal prior on a step in log-odds; it tames groups of few rows. */
    private static final double RIDGE = 2;

    public GradientSums minus(GradientSums other) {
        return new GradientSums(gradient - other.gradient, hessian - other.hessian);
    }

    /** The share of a whole's hessian that these rows hold. */
    public double shareOf(GradientSums whole) {
        return whole.hessian > 0 ? Math.max(0, Math.min(1, hessian / whole.hessian)) : 0;
    }

    /** The direction that raises these rows against the rest of a whole, leaving its mean alone. */
    public GradientSums against(GradientSums whole) {
        double share = shareOf(whole);
        return new GradientSums(gradient - share * whole.gradient, Math.max(0, hessian) * (1 - share));
    }

    /** Newton's step. */
    public double step() {
        return gradient / (hessian + RIDGE);
    }

    /** Twice the fall in loss that the step promises. */
    public double gain() {
        return gradient * step();
    }
}
