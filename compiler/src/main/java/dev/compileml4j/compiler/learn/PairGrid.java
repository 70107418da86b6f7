package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.logistic.CrossedBins;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.logistic.RowCells;
import java.util.List;
import java.util.function.Function;

/**
 * The interaction of two features on a coarse grid, boosted with a blend of the products of their shapes. Along a monotone
 * feature the grid is monotone by itself, and takes the slope that this needs from the feature's own table.
 */
final class PairGrid extends BoostedTable {
    private static final int RAMP_SEGMENTS = 3;

    /** The log of the odds against a pair having more to learn: the search picked it from many, partly by luck. */
    private static final double SCEPTICISM = 2.5;

    private final CellAxis first;
    private final CellAxis second;
    private final ColumnTable firstTable;
    private final ColumnTable secondTable;
    private final int columns;

    PairGrid(CellAxis first, CellAxis second, Function<CellAxis, ColumnTable> tableOf) {
        super(first.cells() * second.cells());
        this.first = first;
        this.second = second;
        firstTable = tableOf.apply(first);
        secondTable = tableOf.apply(second);
        columns = second.cells();
    }

    CellAxis first() {
        return first;
    }

    CellAxis second() {
        return second;
    }

    boolean hasFlag() {
        return first.feature().isFlag() || second.feature().isFlag();
    }

    boolean has(ColumnTable table) {
        return firstTable.equals(table) || secondTable.equals(table);
    }

    @Override
    RowCells cellOfRow() {
        return new CrossedBins(first.cellOfRow(), second.cellOfRow());
    }

    /** How strongly the residuals ask for this pair. */
    double evidence(GradientHistogram histogram, double dispersion) {
        double ofTwists = new Candidates(histogram, dispersion).blend.evidence();
        return isUnordered() ? Math.max(ofTwists, new CellEffects(histogram, dispersion).evidence()) : ofTwists;
    }

    /** Between two categories, each cell may differ in a way of its own. */
    private boolean isUnordered() {
        return firstTable instanceof CategoryTable && secondTable instanceof CategoryTable;
    }

    @Override
    boolean addsTwoSteps() {
        return isUnordered();
    }

    @Override
    Advance boost(Visit visit) {
        Residuals residuals = visit.residuals();
        GradientHistogram histogram = visit.histogram();
        Step step = new Candidates(histogram, residuals.dispersion()).blended(visit.pace());
        if (isUnordered()) {
            new CellEffects(histogram, residuals.dispersion()).addTo(step.ofGrid, SCEPTICISM);
        }
        Advance advance = take(step.ofGrid, visit);
        if (first.direction() != 0) {
            ((NumberTable) firstTable).giveUp(first, step.ofFirst, residuals);
        }
        if (second.direction() != 0) {
            ((NumberTable) secondTable).giveUp(second, step.ofSecond, residuals);
        }
        return advance;
    }

    /** The change to each cell of the grid, and to each cell of its two axes in their own tables. */
    @SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
    private record Step(double[] ofGrid, double[] ofFirst, double[] ofSecond) {}

    /** The shapes along one axis. */
    @SuppressWarnings("ArrayRecordComponent") // Profiles are never compared.
    private record Profile(double[] heights, int from, double logPrior, Twist.Room room) {
        /** Trees that are each monotone cannot single out a middle category, so a constrained partner rules those out. */
        static List<Profile> along(CellAxis axis, ColumnTable table, CellAxis partner) {
            List<Shape> shapes = axis.column() instanceof CategoryBins && partner.direction() == 0
                    ? Shape.unordered(axis.cells())
                    : Shape.rising(axis.cells(), RAMP_SEGMENTS);
            double[] main = axis.direction() == 0
                    ? new double[axis.cells()]
                    : ((NumberTable) table).meansByCell(axis, table.values);
            return shapes.stream()
                    .map(shape -> new Profile(
                            shape.heights(axis.cells()),
                            shape.from(),
                            shape.logPrior(),
                            new Twist.Room(axis.direction(), Math.abs(main[shape.to()] - main[shape.from()]))))
                    .toList();
        }
    }

    /** A twist for every shape of the first axis with every shape of the second. */
    private final class Candidates {
        private final List<Profile> firstShapes = Profile.along(first, firstTable, second);
        private final List<Profile> secondShapes = Profile.along(second, secondTable, first);
        private final Twist[] twists = new Twist[firstShapes.size() * secondShapes.size()];
        private final Blend blend;

        Candidates(GradientHistogram histogram, double dispersion) {
            double[] logOdds = new double[twists.length];
            int candidate = 0;
            for (Profile down : firstShapes) {
                Moments.ByColumn byColumn = new Moments.ByColumn(histogram, down.heights);
                for (Profile across : secondShapes) {
                    Twist twist = Twist.best(byColumn.with(across.heights, across.from + 1), down.room, across.room);
                    twists[candidate] = twist;
                    logOdds[candidate++] = twist.gain() / dispersion / 2 + down.logPrior + across.logPrior;
                }
            }
            blend = new Blend(logOdds);
        }

        Step blended(double pace) {
            double rate = pace * Blend.rate(blend.evidence() - SCEPTICISM);
            Step step = new Step(new double[values.length], new double[first.cells()], new double[columns]);
            int candidate = 0;
            for (Profile down : firstShapes) {
                // Summing over the second axis's shapes first keeps the work linear in each axis.
                double[] slope = new double[columns];
                double[] level = new double[columns];
                double ofFirst = 0;
                for (Profile across : secondShapes) {
                    Twist twist = twists[candidate];
                    double amount = rate * blend.weight(candidate++) * twist.amount();
                    if (amount == 0) {
                        continue;
                    }
                    double firstEnd = across.room.end(amount, twist.firstPivot());
                    double secondEnd = down.room.end(amount, twist.secondPivot());
                    ofFirst += amount * (secondEnd - twist.secondPivot());
                    for (int column = 0; column < columns; column++) {
                        double part = amount * (across.heights[column] - secondEnd);
                        slope[column] += part;
                        level[column] -= part * firstEnd;
                        step.ofSecond[column] += amount * (firstEnd - twist.firstPivot()) * across.heights[column];
                    }
                }
                for (int row = 0; row < first.cells(); row++) {
                    step.ofFirst[row] += ofFirst * down.heights[row];
                    for (int column = 0; column < columns; column++) {
                        step.ofGrid[row * columns + column] += slope[column] * down.heights[row] + level[column];
                    }
                }
            }
            return step;
        }
    }
}
