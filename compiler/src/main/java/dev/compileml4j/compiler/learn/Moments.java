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
        private final double weight;
        private final double sumU;
        private final double sumUu;
        private final double meanG;
        private final double sumGu;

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
            weight = Math.max(sum(h), Double.MIN_NORMAL);
            sumU = sum(hu);
            sumUu = sum(huu);
            meanG = sum(g) / weight;
            sumGu = sum(gu);
        }

        /** The shape is 0 before column {@code first}. */
        Moments with(double[] v, int first) {
            double sumV = 0;
            double sumVv = 0;
            double sumP = 0;
            double sumPu = 0;
            double sumPv = 0;
            double sumPp = 0;
            double sumGv = 0;
            double sumGp = 0;
            for (int column = first; column < v.length; column++) {
                double height = v[column];
                sumV += h[column] * height;
                sumVv += h[column] * height * height;
                sumP += hu[column] * height;
                sumPu += huu[column] * height;
                sumPv += hu[column] * height * height;
                sumPp += huu[column] * height * height;
                sumGv += g[column] * height;
                sumGp += gu[column] * height;
            }
            return new Moments(
                    sumUu - sumU * sumU / weight,
                    sumVv - sumV * sumV / weight,
                    sumP - sumU * sumV / weight,
                    sumPu - sumP * sumU / weight,
                    sumPv - sumP * sumV / weight,
                    sumPp - sumP * sumP / weight,
                    sumGu - meanG * sumU,
                    sumGv - meanG * sumV,
                    sumGp - meanG * sumP);
        }

        private static double sum(double[] sums) {
            double total = 0;
            for (double value : sums) {
                total += value;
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
