package dev.compileml4j.compiler.calibration;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.logistic.Logistic;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The PD table that a points scale states, and never a PD of 0 or 1. */
public final class PointsPdTable {
    /** Up to this many points to double the odds, every whole point is exact. Finer scales stay within 0.003%. */
    private static final double KNOTS_TO_DOUBLE = 100;

    private PointsPdTable() {}

    public static Calibration of(Points points, int scale) {
        // Each of these divides every scale, so the knots are evenly spaced.
        int stride = points.pdo() <= KNOTS_TO_DOUBLE ? 1 : points.pdo() <= 2 * KNOTS_TO_DOUBLE ? 2 : 4;
        long[] scores = IntStream.rangeClosed(0, scale)
                .filter(score -> score % stride == 0)
                .asLongStream()
                .toArray();
        long[] ppm = Arrays.stream(scores).map(score -> ppm(points, score)).toArray();
        List<Integer> knots = IntStream.range(0, scores.length)
                .filter(at -> at == 0 || at == scores.length - 1 || ppm[at - 1] != ppm[at + 1])
                .boxed()
                .toList();
        return new Calibration(
                Calibration.Mode.LINEAR,
                knots.stream().map(at -> scores[at] * LatentMap.MICRO_PER_POINT).toList(),
                knots.stream().map(at -> ppm[at]).toList());
    }

    private static long ppm(Points points, long latentInt) {
        double doublings = (points.of(latentInt) - points.base()) / points.pdo();
        double pd = Logistic.probability(-StrictMath.log(points.odds()) - doublings * StrictMath.log(2));
        return Math.min(Calibration.PPM - 1, Math.max(1, Rounding.rha(pd * Calibration.PPM)));
    }
}
