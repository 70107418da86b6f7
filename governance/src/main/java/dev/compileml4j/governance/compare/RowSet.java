package dev.compileml4j.governance.compare;

import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.read.RowOutcome;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Some of the compared rows. A row at an approval line may be in a set with a part of its weight.
 *
 * @param rows by those parts, so that it may be a fraction
 * @param share of the weight of all compared rows
 * @param badRate of those with an outcome, with its 95% interval
 * @param championPd the mean, which is empty without rows or without PDs
 */
public record RowSet(
        double rows, double share, Optional<Interval> badRate, OptionalDouble championPd, OptionalDouble challengerPd) {
    /** The sums from which a set follows. */
    static final class Sums {
        private WeightSum bad = WeightSum.NONE;
        private WeightSum good = WeightSum.NONE;
        private double rows;
        private double weight;
        private double championPpm;
        private double challengerPpm;

        /** A PD is NaN if the model gives none. */
        void add(RowOutcome outcome, double rowWeight, double championPdPpm, double challengerPdPpm) {
            bad = outcome == RowOutcome.BAD ? bad.plus(rowWeight) : bad;
            good = outcome == RowOutcome.GOOD ? good.plus(rowWeight) : good;
            rows++;
            weight += rowWeight;
            championPpm += rowWeight * championPdPpm;
            challengerPpm += rowWeight * challengerPdPpm;
        }

        void add(Sums other, double part) {
            if (part > 0) {
                bad = bad.plus(partOf(other.bad, part));
                good = good.plus(partOf(other.good, part));
                rows += part * other.rows;
                weight += part * other.weight;
                championPpm += part * other.championPpm;
                challengerPpm += part * other.challengerPpm;
            }
        }

        private static WeightSum partOf(WeightSum sum, double part) {
            return new WeightSum(sum.rows(), part * sum.weight(), part * part * sum.squaredWeight());
        }

        double weight() {
            return weight;
        }

        RowSet outOf(double allWeight) {
            return new RowSet(
                    rows,
                    weight / allWeight,
                    Proportion.of(bad, good).rate(),
                    meanPd(championPpm),
                    meanPd(challengerPpm));
        }

        private OptionalDouble meanPd(double ppm) {
            return DoubleStream.of(ppm / weight / Calibration.PPM)
                    .filter(Double::isFinite)
                    .findFirst();
        }
    }

    /** The sums of the rows in each cell of a table. */
    static Sums[][] tabulate(
            PairedRows rows,
            Contender champion,
            Contender challenger,
            int down,
            IntUnaryOperator rowOf,
            int across,
            IntUnaryOperator columnOf) {
        Sums[][] cells = new Sums[down][across];
        Stream.of(cells).forEach(line -> Arrays.setAll(line, cell -> new Sums()));
        rows.all()
                .forEach(row -> cells[rowOf.applyAsInt(row)][columnOf.applyAsInt(row)].add(
                        rows.outcome(row), rows.weight(row), pdPpm(champion, row), pdPpm(challenger, row)));
        return cells;
    }

    private static double pdPpm(Contender model, int row) {
        return model.pdPpm().isPresent() ? model.pdPpm().get().applyAsInt(row) : Double.NaN;
    }
}
