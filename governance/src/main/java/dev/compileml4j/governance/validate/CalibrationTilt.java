package dev.compileml4j.governance.validate;

import dev.compileml4j.governance.measure.CalibrationSummary.Band;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.logistic.Logistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/**
 * Whether the PDs have the wrong slope. It fits, over the bands, log-odds of being bad = log-odds of the PD + level + tilt ×
 * place, where a band's place is its middle rank, scaled to a standard deviation of 1. Ranks are used since a PD near 0 has
 * log-odds that would outweigh all the others.
 *
 * @param oddsRatio the drift over one standard deviation of the places at which outcomes are in doubt, since a strong model has
 *     hardly a bad row at most places. It is above 1 if risk rises faster than the PDs do
 * @param chance the p-value of the score test of no tilt
 */
public record CalibrationTilt(double oddsRatio, double chance) {
    private static final double LEAST_PD = 1e-6;
    private static final double WIDEST_LEVEL = 50;
    private static final double WIDEST_TILT = 10;
    private static final int HALVINGS = 50;

    private record Point(Band band, double weight, double logOdds, double place) {
        double rate(double level, double tilt) {
            return Logistic.probability(logOdds + level + tilt * place);
        }

        double information(double level, double tilt) {
            return weight * rate(level, tilt) * (1 - rate(level, tilt));
        }

        double excessBads(double level, double tilt) {
            return band.bad().weight() - weight * rate(level, tilt);
        }
    }

    /** Empty without two bands, and both good and bad rows. */
    public static Optional<CalibrationTilt> of(List<Band> bands) {
        WeightSum bad = bands.stream().map(Band::bad).reduce(WeightSum.NONE, WeightSum::plus);
        WeightSum good = bands.stream().map(Band::good).reduce(WeightSum.NONE, WeightSum::plus);
        if (bands.size() < 2 || bad.rows() == 0 || good.rows() == 0) {
            return Optional.empty();
        }
        List<Point> points = points(bands, bad.plus(good).weight());
        double tilt = root(WIDEST_TILT, trial -> {
            double level = level(points, trial);
            return sum(points, point -> point.place * point.excessBads(level, trial));
        });
        double level = level(points, tilt);
        double centre = mean(points, level, tilt, Point::place);
        double deviation =
                Math.sqrt(mean(points, level, tilt, point -> (point.place - centre) * (point.place - centre)));
        return Optional.of(new CalibrationTilt(StrictMath.exp(tilt * deviation), chanceOfNoTilt(points, bad, good)));
    }

    /** With each band counted by its information. */
    private static double mean(List<Point> points, double level, double tilt, ToDoubleFunction<Point> figure) {
        return sum(points, point -> point.information(level, tilt) * figure.applyAsDouble(point))
                / sum(points, point -> point.information(level, tilt));
    }

    private static List<Point> points(List<Band> bands, double total) {
        List<Point> ranked = new ArrayList<>();
        double below = 0;
        for (Band band : bands) {
            double weight = band.bad().plus(band.good()).weight();
            double pd = Math.min(1 - LEAST_PD, Math.max(LEAST_PD, band.predicted()));
            ranked.add(new Point(band, weight, Logistic.logOdds(pd), (below + weight / 2) / total - 0.5));
            below += weight;
        }
        double deviation = Math.sqrt(sum(ranked, point -> point.weight * point.place * point.place) / total);
        return ranked.stream()
                .map(point -> new Point(point.band, point.weight, point.logOdds, point.place / deviation))
                .toList();
    }

    /** The level that gives as many bad rows as there were. */
    private static double level(List<Point> points, double tilt) {
        return root(WIDEST_LEVEL, level -> sum(points, point -> point.excessBads(level, tilt)));
    }

    /** The variance is the larger of the one expected and the one seen, since either can be too small with few bad rows. */
    private static double chanceOfNoTilt(List<Point> points, WeightSum bad, WeightSum good) {
        double level = level(points, 0);
        double centre = mean(points, level, 0, Point::place);
        double score = 0;
        double expected = 0;
        double seen = 0;
        for (Point point : points) {
            double rate = point.rate(level, 0);
            double arm = point.place - centre;
            double typicalWeight =
                    (1 - rate) * bad.squaredWeight() / bad.weight() + rate * good.squaredWeight() / good.weight();
            score += arm * point.excessBads(level, 0);
            expected += arm * arm * point.information(level, 0) * typicalWeight;
            seen += arm
                    * arm
                    * (point.band.bad().squaredWeight() * (1 - rate) * (1 - rate)
                            + point.band.good().squaredWeight() * rate * rate);
        }
        return Significance.chanceOfChiSquared(1, score * score / Math.max(expected, seen));
    }

    /** Of a falling function, between plus and minus {@code widest}, or the nearer end if it has none. */
    private static double root(double widest, DoubleUnaryOperator falling) {
        double middle = 0;
        double step = widest;
        for (int halving = 0; halving < HALVINGS; halving++) {
            step /= 2;
            middle += falling.applyAsDouble(middle) > 0 ? step : -step;
        }
        return middle;
    }

    private static double sum(List<Point> points, ToDoubleFunction<Point> term) {
        return points.stream().mapToDouble(term).reduce(0, Double::sum);
    }
}
