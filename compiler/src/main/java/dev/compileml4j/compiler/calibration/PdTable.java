package dev.compileml4j.compiler.calibration;

import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Rounding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Writes a rising curve as the knots of an artifact's PD table: few enough to read, and never a PD of 0 or 1. */
public record PdTable(DoubleUnaryOperator curve, long microScale, double tolerance) {
    /** How far the straight lines may stray, as a share of the PD or of its complement. */
    private static final double TOLERANCE = 0.005;

    /** The same for a curve that is known exactly, since it is another model's own. */
    private static final double CLOSE_TOLERANCE = 0.0002;

    private static final int PROBES = 8;

    /** Tabulates a curve from the latent, between 0 and 1, to a probability. */
    public static Calibration of(DoubleUnaryOperator curve, long microScale) {
        return new PdTable(curve, microScale, TOLERANCE).tabulate();
    }

    /** The same, with about five times the knots. */
    public static Calibration closeTo(DoubleUnaryOperator curve, long microScale) {
        return new PdTable(curve, microScale, CLOSE_TOLERANCE).tabulate();
    }

    private Calibration tabulate() {
        List<Long> knots = new ArrayList<>(List.of(0L));
        for (long knot = 0; knot < microScale; ) {
            knot = furthestFrom(knot);
            knots.add(knot);
        }
        return new Calibration(
                Calibration.Mode.LINEAR,
                knots,
                knots.stream().map(knot -> Rounding.rha(ppm(knot))).toList());
    }

    private long furthestFrom(long from) {
        if (isStraight(from, microScale)) {
            return microScale;
        }
        long straight = from + 1;
        long bent = microScale;
        while (bent - straight > 1) {
            long middle = (straight + bent) / 2;
            if (isStraight(from, middle)) {
                straight = middle;
            } else {
                bent = middle;
            }
        }
        return straight;
    }

    private boolean isStraight(long from, long to) {
        double start = ppm(from);
        double rise = ppm(to) - start;
        for (int probe = 1; probe < PROBES; probe++) {
            long at = from + (to - from) * probe / PROBES;
            double wanted = ppm(at);
            double line = start + rise * (at - from) / (to - from);
            if (Math.abs(line - wanted) > 1 + tolerance * Math.min(wanted, Calibration.PPM - wanted)) {
                return false;
            }
        }
        return true;
    }

    private double ppm(long latentMicro) {
        double ppm = Calibration.PPM * curve.applyAsDouble((double) latentMicro / microScale);
        return Math.min(Calibration.PPM - 1, Math.max(1, ppm));
    }
}
