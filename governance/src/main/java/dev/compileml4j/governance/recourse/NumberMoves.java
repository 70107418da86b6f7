package dev.compileml4j.governance.recourse;

import dev.compileml4j.model.provenance.NumberSpread;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/**
 * A number's new values. All the values of a bin score alike, so each bin offers one: its allowed multiple of the step
 * that is nearest to the record's value. A bin that holds none is skipped.
 */
final class NumberMoves implements ColumnMoves {
    /** The lowest and the highest allowed value of one bin, and the one that is nearest to the baseline. */
    private record Stretch(double lowest, double highest, double mostTypical) {}

    private final ColumnFreedom freedom;
    private final double spread;
    private final BigDecimal step;
    private final double baseline;
    private final List<Stretch> stretches = new ArrayList<>();

    /** The thresholds have the input precision folded in, so a value is compared with them unrounded. */
    NumberMoves(ColumnFreedom freedom, NumberSpread scale, NumberRange allowed, double[] thresholds, double baseline) {
        this.freedom = freedom;
        this.spread = scale.spread();
        this.step = decimal(freedom.step().orElse(scale.step()));
        this.baseline = baseline;
        for (int bin = 0; bin <= thresholds.length; bin++) {
            double from = bin == 0 ? Double.NEGATIVE_INFINITY : Math.nextUp(thresholds[bin - 1]);
            double to = bin == thresholds.length ? Double.POSITIVE_INFINITY : thresholds[bin];
            double lowest = multiple(Math.max(from, allowed.least()), RoundingMode.CEILING);
            double highest = multiple(Math.min(to, allowed.greatest()), RoundingMode.FLOOR);
            if (lowest <= highest && lowest < Double.POSITIVE_INFINITY && highest > Double.NEGATIVE_INFINITY) {
                stretches.add(new Stretch(lowest, highest, nearest(Math.min(Math.max(baseline, lowest), highest))));
            }
        }
    }

    private double nearest(double value) {
        double below = multiple(value, RoundingMode.FLOOR);
        double above = multiple(value, RoundingMode.CEILING);
        return distanceMicro(value, below) <= distanceMicro(value, above) ? below : above;
    }

    /** The first multiple of the step from a value on, upwards or downwards, that is no special code. */
    private double multiple(double from, RoundingMode way) {
        if (Double.isInfinite(from)) {
            return from;
        }
        double value = decimal(from).divide(step, 0, way).multiply(step).doubleValue();
        return Double.isInfinite(value) || NumberSpread.isOrdinary(value, input())
                ? value
                : multiple(way == RoundingMode.CEILING ? Math.nextUp(value) : Math.nextDown(value), way);
    }

    private static BigDecimal decimal(double value) {
        return new BigDecimal(ShortestDouble.toString(value));
    }

    /** Whether the limits leave it no value at all. */
    boolean isEmpty() {
        return stretches.isEmpty();
    }

    @Override
    public Input input() {
        return freedom.input();
    }

    @Override
    public List<Move> from(CurrentValue current) {
        double now = current.number();
        if (!NumberSpread.isOrdinary(now, input())) {
            return fromNoQuantity(now);
        }
        List<Move> moves = new ArrayList<>();
        for (Stretch stretch : stretches) {
            boolean rise = stretch.lowest() > now;
            double value = rise ? stretch.lowest() : stretch.highest();
            if ((rise || value < now) && freedom.direction().allows(rise) && isNearEnough(now, value)) {
                moves.add(move(value, distanceMicro(now, value)));
            }
        }
        return moves;
    }

    /** No change from a gap or a code can be shown to go one way, or to be small. From an infinity, the way is known. */
    private List<Move> fromNoQuantity(double now) {
        boolean free = Double.isInfinite(now)
                ? freedom.direction().allows(now < 0)
                : freedom.direction() == ChangeDirection.ANY;
        if (!free || freedom.maxChange().isPresent()) {
            return List.of();
        }
        return stretches.stream()
                .map(Stretch::mostTypical)
                .map(value -> move(value, Move.UNIT_MICRO + distanceMicro(baseline, value)))
                .toList();
    }

    /** In decimals, since in doubles 0.4 is more than 0.3 away from 0.1. */
    private boolean isNearEnough(double now, double value) {
        return freedom.maxChange()
                .map(most -> decimal(value).subtract(decimal(now)).abs().compareTo(decimal(most)) <= 0)
                .orElse(true);
    }

    private long distanceMicro(double from, double to) {
        return Math.min(Move.MAX_DISTANCE_MICRO, Math.round(Math.abs(to - from) / spread * Move.UNIT_MICRO));
    }

    private static Move move(double value, long distanceMicro) {
        return new Move(CurrentValue.json(value), value, distanceMicro);
    }
}
