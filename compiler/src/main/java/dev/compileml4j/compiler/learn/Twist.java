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

    /**
     * A shape's constraint.
     *
     * @param direction +1 or -1 if the score must be monotone along it, and otherwise 0
     * @param slack how far its main effect goes in that direction over the shape, which a twist may take back
     */
    record Room(int direction, double slack) {
        /** The pivot of the other shape at which a twist of this sign is monotone along this one by itself. */
        double end(double amount, double otherwise) {
            return direction == 0 ? otherwise : amount * direction > 0 ? 0 : 1;
        }

        /** The nearest pivot of the other shape at which the main effect makes up for the twist. */
        private double nearest(double pivot, double amount) {
            double end = end(amount, pivot);
            double reach = slack / Math.abs(amount);
            return Math.max(end - reach, Math.min(end + reach, pivot));
        }
    }

    /** Newton's step, or none if the constraints forbid it. */
    static Twist best(Moments moments, Room first, Room second) {
        double uu = moments.uu() + JITTER;
        double vv = moments.vv() + JITTER;
        double determinant = uu * vv - moments.uv() * moments.uv();
        Twist free = about(
                moments,
                (moments.pv() * uu - moments.pu() * moments.uv()) / determinant,
                (moments.pu() * vv - moments.pv() * moments.uv()) / determinant);
        if ((first.direction == 0 && second.direction == 0) || free.amount == 0) {
            return free;
        }
        double firstPivot = second.nearest(free.firstPivot, free.amount);
        double secondPivot = first.nearest(free.secondPivot, free.amount);
        if (second.direction == 0) {
            firstPivot = (moments.pv() - secondPivot * moments.uv()) / vv;
        } else if (first.direction == 0) {
            secondPivot = (moments.pu() - firstPivot * moments.uv()) / uu;
        }
        Twist twist = about(moments, firstPivot, secondPivot);
        return twist.amount * free.amount > 0 ? twist : NONE;
    }

    private static Twist about(Moments moments, double firstPivot, double secondPivot) {
        GradientSums sums = moments.about(firstPivot, secondPivot);
        return new Twist(sums.step(), firstPivot, secondPivot, sums.gain());
    }
}
