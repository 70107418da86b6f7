package dev.compileml4j.compiler.calibration;

import dev.compileml4j.stats.logistic.Logistic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Log-odds as a rising, piecewise linear function of a transformed score, fitted by likelihood with a penalty on each
 * bend. A very stiff spline is Platt scaling.
 */
final class LogOddsSpline {
    private static final double[] KNOT_QUANTILES = {0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99};
    private static final double SHORTEST_PIECE = 0.03;
    private static final int MAX_NEWTON_STEPS = 60;
    private static final double MAX_STEP = 2;

    private final List<ScoreGroup> groups;
    private final DoubleUnaryOperator position;
    private final double[] knots;
    private final double[] values;
    private double freedom;

    /** The scores of the first and the last group must differ under {@code transform}. */
    LogOddsSpline(List<ScoreGroup> groups, DoubleUnaryOperator transform, double stiffness) {
        this.groups = groups;
        double low = transform.applyAsDouble(groups.get(0).latent());
        double high = transform.applyAsDouble(groups.get(groups.size() - 1).latent());
        position = latent -> (transform.applyAsDouble(latent) - low) / (high - low);
        knots = knots();
        values = new double[knots.length];
        fit(penalty(stiffness));
        removeDips();
    }

    /** Beyond the scores that were seen, the end pieces carry on straight. */
    double logOdds(double latent) {
        double x = position.applyAsDouble(latent);
        int piece = piece(x);
        return values[piece] + (values[piece + 1] - values[piece]) * along(piece, x);
    }

    /** The effective number of parameters. */
    double freedom() {
        return freedom;
    }

    private double[] knots() {
        List<Double> chosen = new ArrayList<>(List.of(0.0));
        for (double quantile : KNOT_QUANTILES) {
            double x = position.applyAsDouble(
                    groups.get((int) (quantile * groups.size())).latent());
            if (x - chosen.get(chosen.size() - 1) >= SHORTEST_PIECE && 1 - x >= SHORTEST_PIECE) {
                chosen.add(x);
            }
        }
        chosen.add(1.0);
        return chosen.stream().mapToDouble(Double::doubleValue).toArray();
    }

    private double[][] penalty(double stiffness) {
        double[][] penalty = new double[knots.length][knots.length];
        for (int knot = 1; knot < knots.length - 1; knot++) {
            double before = 1 / (knots[knot] - knots[knot - 1]);
            double after = 1 / (knots[knot + 1] - knots[knot]);
            double[] bend = {before, -before - after, after};
            for (int i = 0; i < bend.length; i++) {
                for (int j = 0; j < bend.length; j++) {
                    penalty[knot - 1 + i][knot - 1 + j] += stiffness * bend[i] * bend[j];
                }
            }
        }
        return penalty;
    }

    private void fit(double[][] penalty) {
        double[] positions = groups.stream()
                .mapToDouble(group -> position.applyAsDouble(group.latent()))
                .toArray();
        double moved = 1;
        for (int step = 0; step < MAX_NEWTON_STEPS && moved > 1e-7; step++) {
            moved = newtonStep(positions, penalty);
        }
    }

    /** Moves the values towards the penalised optimum, and returns the largest move asked for. */
    private double newtonStep(double[] positions, double[][] penalty) {
        int size = values.length;
        double[] gradient = new double[size];
        double[][] curvature = new double[size][size];
        for (int g = 0; g < positions.length; g++) {
            ScoreGroup group = groups.get(g);
            int piece = piece(positions[g]);
            double[] basis = {1 - along(piece, positions[g]), along(piece, positions[g])};
            double pd = Logistic.probability(basis[0] * values[piece] + basis[1] * values[piece + 1]);
            for (int i = 0; i < 2; i++) {
                gradient[piece + i] += basis[i] * group.rows() * (group.badRate() - pd);
                for (int j = 0; j < 2; j++) {
                    curvature[piece + i][piece + j] += basis[i] * basis[j] * group.rows() * pd * (1 - pd);
                }
            }
        }
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                gradient[i] -= penalty[i][j] * values[j];
                curvature[i][j] += penalty[i][j];
            }
        }
        Cholesky factor = new Cholesky(curvature);
        freedom = size;
        for (int i = 0; i < size; i++) {
            freedom -= factor.solve(penalty[i])[i];
        }
        double[] move = factor.solve(gradient);
        double largest = Arrays.stream(move).map(Math::abs).max().orElseThrow();
        Arrays.setAll(values, i -> values[i] + move[i] * Math.min(1, MAX_STEP / largest));
        return largest;
    }

    /** Takes the mean of the running maximum from below and the running minimum from above. */
    private void removeDips() {
        double[] fitted = values.clone();
        Arrays.setAll(values, knot -> {
            double highestSoFar = Arrays.stream(fitted, 0, knot + 1).max().orElseThrow();
            double lowestToCome =
                    Arrays.stream(fitted, knot, fitted.length).min().orElseThrow();
            return (highestSoFar + lowestToCome) / 2;
        });
    }

    private int piece(double x) {
        int piece = 0;
        while (piece < knots.length - 2 && x >= knots[piece + 1]) {
            piece++;
        }
        return piece;
    }

    private double along(int piece, double x) {
        return (x - knots[piece]) / (knots[piece + 1] - knots[piece]);
    }
}
