package dev.compileml4j.compiler.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One way for risk to vary along an axis. Its height is 0 up to cell {@code from}, and 1 at cell {@code to}. Steps suit a
 * cliff; ramps spend one parameter on a trend that would take many steps, each with its own noise; and a bump finds a few
 * values that differ from those on both sides, which neither of its two steps would show alone.
 *
 * @param bump whether it is 1 throughout and 0 again after {@code to}, or else rises evenly and stays at 1
 * @param logPrior the log of its chance before seeing any outcome, among the shapes of its axis
 */
record Shape(int from, int to, boolean bump, double logPrior) {
    /** The log of the odds against a bump in a quantity, beside the other families: most bumps are noise. */
    private static final double DOUBT_OF_A_BUMP = 2;

    /** Steps at every cut, the ramp over all cells, and ramps between the ends of so many equal segments. */
    static List<Shape> rising(int cells, int segments) {
        return withEqualChances(List.of(steps(cells), ramps(cells, 1), ramps(cells, segments)));
    }

    /** The same, and bumps of up to so many cells. */
    static List<Shape> risingOrBumps(int cells, int segments, int widest) {
        return withEqualChances(
                List.of(steps(cells), ramps(cells, 1), ramps(cells, segments), bumps(cells, widest, -DOUBT_OF_A_BUMP)));
    }

    /** For categories in order of risk, any of which may also differ from the rest by itself. */
    static List<Shape> unordered(int cells) {
        return withEqualChances(List.of(steps(cells), ramps(cells, 1), bumps(cells, 1, 0)));
    }

    double height(int cell) {
        if (cell <= from || (bump && cell > to)) {
            return 0;
        }
        return bump || cell >= to ? 1 : (double) (cell - from) / (to - from);
    }

    double[] heights(int cells) {
        return IntStream.range(0, cells).mapToDouble(this::height).toArray();
    }

    private static List<Shape> steps(int cells) {
        return IntStream.range(1, cells)
                .mapToObj(to -> new Shape(to - 1, to, false, 0))
                .toList();
    }

    private static List<Shape> bumps(int cells, int widest, double logPrior) {
        List<Shape> bumps = new ArrayList<>();
        for (int from = 0; from < cells; from++) {
            for (int to = from + 1; to <= Math.min(from + widest, cells - 2); to++) {
                bumps.add(new Shape(from, to, true, logPrior));
            }
        }
        return bumps;
    }

    private static List<Shape> ramps(int cells, int segments) {
        int[] knots = IntStream.rangeClosed(0, segments)
                .map(knot -> knot * (cells - 1) / segments)
                .distinct()
                .toArray();
        List<Shape> ramps = new ArrayList<>();
        for (int from : knots) {
            for (int to : knots) {
                if (to > from + 1) {
                    ramps.add(new Shape(from, to, false, 0));
                }
            }
        }
        return ramps;
    }

    /** Each family has an equal part of the prior chance, however many members it has. */
    private static List<Shape> withEqualChances(List<List<Shape>> families) {
        long present = families.stream().filter(family -> !family.isEmpty()).count();
        List<Shape> shapes = new ArrayList<>();
        for (List<Shape> family : families) {
            double logPrior = -StrictMath.log((double) present * family.size());
            family.forEach(shape -> shapes.add(new Shape(shape.from, shape.to, shape.bump, shape.logPrior + logPrior)));
        }
        return shapes;
    }
}
