package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;

/**
 * What a grid's residuals say about a shape u down its rows, a shape v across its columns, and their product p: the
 * covariances of the three under the hessian, and of each with the gradient g.
 * The equations are in {@code docs/learner.md}.
 */
record Moments(double uu, double vv, double uv, double pu, double pv, double pp, double gu, double gv, double gp) {
    /** A grid summed down each column against one shape, ready for any shape across. */
    static final class ByColumn {
        private final double[] h;
        private final double[] hu;
        private final double[] huu;
        private final double[] g;
        private final double[] gu;

        ByColumn(GradientHistogram grid, double[] u) {
            int columns = grid.cells() / u.length;
            h = new double[columns];
            hu = new double[columns];
            huu = new double[columns];
            g = new double[columns];
            gu = new double[columns];
            for (int row = 0; row < u.length; row++) {
                for (int column = 0; column < columns; column++) {
                    int cell = row * columns + column;
                    h[column] += grid.hessian(cell);
                    hu[column] += grid.hessian(cell) * u[row];
                    huu[column] += grid.hessian(cell) * u[row] * u[row];
                    g[column] += grid.gradient(cell);
                    gu[column] += grid.gradient(cell) * u[row];
                }
            }
        }

        Moments with(double[] v) {
            double weight = Math.max(sum(h), Double.MIN_NORMAL);
            double sumU = sum(hu);
            double sumV = dot(h, v);
            double sumP = dot(hu, v);
            double meanG = sum(g) / weight;
            return new Moments(
                    sum(huu) - sumU * sumU / weight,
                    dotSquared(h, v) - sumV * sumV / weight,
                    sumP - sumU * sumV / weight,
                    dot(huu, v) - sumP * sumU / weight,
                    dotSquared(hu, v) - sumP * sumV / weight,
                    dotSquared(huu, v) - sumP * sumP / weight,
                    sum(gu) - meanG * sumU,
                    dot(g, v) - meanG * sumV,
                    dot(gu, v) - meanG * sumP);
        }

        private static double sum(double[] sums) {
            double total = 0;
            for (double value : sums) {
                total += value;
            }
            return total;
        }

        private static double dot(double[] sums, double[] v) {
            double total = 0;
            for (int column = 0; column < v.length; column++) {
                total += sums[column] * v[column];
            }
            return total;
        }

        private static double dotSquared(double[] sums, double[] v) {
            double total = 0;
            for (int column = 0; column < v.length; column++) {
                total += sums[column] * v[column] * v[column];
            }
            return total;
        }
    }

    /** The direction (u - a)(v - b), less its mean. */
    GradientSums about(double a, double b) {
        double hessian = pp + b * b * uu + a * a * vv + 2 * (a * b * uv - b * pu - a * pv);
        return new GradientSums(gp - b * gu - a * gv, Math.max(0, hessian));
    }
}
