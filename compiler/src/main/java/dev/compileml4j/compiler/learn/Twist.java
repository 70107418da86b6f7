package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientSums;

/**
 * A step of {@code amount * (u - firstPivot) * (v - secondPivot)} for two shapes u and v. Free pivots are placed so that
 * neither shape alone could give any of it, which keeps a main effect from passing for an interaction.
 * The equations are in {@code docs/learner.md}.
 *
 * @param gain twice the fall in loss that the step promises
 */
record Twist(double amount, double firstPivot, double secondPivot, double gain) {
    private static final Twist NONE = new Twist(0, 0, 0, 0);

    /** Keeps the pivots finite where a shape has no rows, or both shapes pick the same ones. */
    private static final double JITTER = 1e-3;

    /** Newton's step, or none if the axes' constraints forbid it. */
    static Twist best(Moments moments, int firstDirection, int secondDirection) {
        if (firstDirection == 0 && secondDirection == 0) {
            double uu = moments.uu() + JITTER;
            double vv = moments.vv() + JITTER;
            double determinant = uu * vv - moments.uv() * moments.uv();
            return about(
                    moments,
                    (moments.pv() * uu - moments.pu() * moments.uv()) / determinant,
                    (moments.pu() * vv - moments.pv() * moments.uv()) / determinant);
        }
        Twist positive = constrained(moments, 1, firstDirection, secondDirection);
        Twist negative = constrained(moments, -1, firstDirection, secondDirection);
        return positive.gain >= negative.gain ? positive : negative;
    }

    /** The slope along one axis keeps its sign only if the other axis pivots at one of its ends. */
    private static Twist constrained(Moments moments, int sign, int firstDirection, int secondDirection) {
        double firstPivot = sign * secondDirection > 0 ? 0 : 1;
        double secondPivot = sign * firstDirection > 0 ? 0 : 1;
        if (secondDirection == 0) {
            firstPivot = (moments.pv() - secondPivot * moments.uv()) / (moments.vv() + JITTER);
        } else if (firstDirection == 0) {
            secondPivot = (moments.pu() - firstPivot * moments.uv()) / (moments.uu() + JITTER);
        }
        Twist twist = about(moments, firstPivot, secondPivot);
        return twist.amount * sign > 0 ? twist : NONE;
    }

    private static Twist about(Moments moments, double firstPivot, double secondPivot) {
        GradientSums sums = moments.about(firstPivot, secondPivot);
        return new Twist(sums.step(), firstPivot, secondPivot, sums.gain());
    }
}
