package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.Quadrant;
import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A pair's fitted grid while it is being simplified: one strip for each cell of the first axis. */
record PairStrips(CellAxis first, CellAxis second, List<Strip> rows) {
    /** A second difference this small is rounding error. */
    private static final double NEGLIGIBLE = 1e-9;

    static PairStrips of(PairGrid pair, AdditiveFit fit) {
        GradientHistogram weights = fit.histogram(pair);
        double[] cases = fit.cases(pair);
        int columns = pair.second().cells();
        List<Strip> rows = IntStream.range(0, pair.first().cells())
                .mapToObj(row -> new Strip(
                        row,
                        Arrays.copyOfRange(pair.values, row * columns, (row + 1) * columns),
                        IntStream.range(row * columns, (row + 1) * columns)
                                .mapToDouble(weights::hessian)
                                .toArray(),
                        Arrays.copyOfRange(cases, row * columns, (row + 1) * columns),
                        false))
                .toList();
        return new PairStrips(pair.first(), pair.second(), rows);
    }

    /** A grid that boosting can go on with. */
    PairGrid toGrid(AdditiveFit fit) {
        PairGrid grid = new PairGrid(first, second, fit::tableOf);
        Arrays.setAll(grid.values, cell -> rows.get(cell / second.cells()).values()[cell % second.cells()]);
        return grid;
    }

    /** The chi-square that the grid explains. */
    double worth() {
        return rows.stream()
                .mapToDouble(row -> row.lossAt(new double[second.cells()]))
                .sum();
    }

    /** Merges rows and columns until no cell rests on too few cases, and the grid is no larger than given. */
    PairStrips within(double leastCases, int mostRows, int mostColumns) {
        PairStrips grid = this;
        while (true) {
            PairStrips across = grid.transposed(grid.rows);
            Merge ofRows = grid.cheapestMerge(leastCases, mostRows);
            Merge ofColumns = across.cheapestMerge(leastCases, mostColumns);
            if (ofRows.row < 0 && ofColumns.row < 0) {
                return grid;
            }
            if (ofRows.cost <= ofColumns.cost) {
                PairStrips merged = grid.transposed(grid.after(ofRows));
                grid = merged.transposed(merged.rows);
            } else {
                grid = across.transposed(across.after(ofColumns));
            }
        }
    }

    /** Of a row with the next, at its loss for each small cell that it does away with. */
    private record Merge(int row, double cost) {}

    private Merge cheapestMerge(double leastCases, int mostRows) {
        Merge cheapest = new Merge(-1, Double.POSITIVE_INFINITY);
        for (int row = 0; row < rows.size() - 1; row++) {
            Strip one = rows.get(row);
            Strip next = rows.get(row + 1);
            int small = one.smallValues(leastCases) + next.smallValues(leastCases);
            double cost =
                    one.lossWith(next) / Math.max(0.25, small - one.with(next).smallValues(leastCases));
            if ((small > 0 || rows.size() > mostRows) && cost < cheapest.cost) {
                cheapest = new Merge(row, cost);
            }
        }
        return cheapest;
    }

    private List<Strip> after(Merge merge) {
        List<Strip> merged = new ArrayList<>(rows);
        merged.set(merge.row, merged.get(merge.row).with(merged.remove(merge.row + 1)));
        return merged;
    }

    /** Merges the rows and columns that are not worth their trees; gently first, so that neither axis takes all the loss. */
    PairStrips simplified(double lossPerTree) {
        PairStrips grid = this;
        for (double price : new double[] {lossPerTree / 8, lossPerTree / 2, lossPerTree}) {
            grid = grid.mergedAndTransposed(price).mergedAndTransposed(price);
        }
        return grid;
    }

    private PairStrips mergedAndTransposed(double lossPerTree) {
        double loss = lossPerTree * Math.floorDiv(second.cells(), 2);
        return transposed(Strip.merge(rows, new Strip.Limits(loss, 0, Integer.MAX_VALUE)));
    }

    /** The grid whose columns are these strips, which are its rows or merges of them. */
    private PairStrips transposed(List<Strip> merged) {
        List<Strip> columns = IntStream.range(0, second.cells())
                .mapToObj(column -> new Strip(
                        column,
                        merged.stream().mapToDouble(row -> row.values()[column]).toArray(),
                        merged.stream()
                                .mapToDouble(row -> row.weights()[column])
                                .toArray(),
                        merged.stream().mapToDouble(row -> row.cases()[column]).toArray(),
                        false))
                .toList();
        return new PairStrips(second, Strip.axisOf(merged, first), columns);
    }

    /**
     * Splits the grid into quadrants, each of which respects the constraints by itself, and an additive rest, which goes
     * to the main effects.
     */
    PairEffect toEffect(FeatureAxes features, MainTables mains) {
        double[] alongFirst = rows.stream().mapToDouble(row -> row.values()[0]).toArray();
        double[] alongSecond = rows.get(0).values().clone();
        List<Quadrant> quadrants = new ArrayList<>();
        for (int firstCut = 0; firstCut < first.cells() - 1; firstCut++) {
            // A tree holds one quadrant on each side of this cut, so equal numbers need the fewest trees.
            int surplusAbove = 0;
            for (int secondCut = 0; secondCut < second.cells() - 1; secondCut++) {
                double twist = twist(firstCut, secondCut);
                if (Math.abs(twist) > NEGLIGIBLE) {
                    Quadrant quadrant = quadrantFor(twist, firstCut, secondCut, surplusAbove <= 0);
                    quadrants.add(quadrant);
                    surplusAbove += quadrant.first().above() ? 1 : -1;
                    for (int row = 0; row < alongFirst.length; row++) {
                        alongFirst[row] -= quadrant.valueAt(first.cutAbove(row), second.cutAbove(0));
                    }
                    for (int column = 0; column < alongSecond.length; column++) {
                        alongSecond[column] -= quadrant.valueAt(first.cutAbove(0), second.cutAbove(column));
                    }
                }
            }
        }
        if (!quadrants.isEmpty()) {
            mains.keepCuts(first);
            mains.keepCuts(second);
        }
        mains.add(first, alongFirst);
        mains.add(
                second,
                Arrays.stream(alongSecond).map(value -> value - alongSecond[0]).toArray());
        return new PairEffect(features.indexOf(first), features.indexOf(second), quadrants);
    }

    /** The second difference across two cuts: what no sum of main effects can give. */
    private double twist(int firstCut, int secondCut) {
        double[] below = rows.get(firstCut).values();
        double[] above = rows.get(firstCut + 1).values();
        return above[secondCut + 1] - above[secondCut] - below[secondCut + 1] + below[secondCut];
    }

    /** Any of the four quadrants at two cuts can supply a twist, and the constraints always allow at least one. */
    private Quadrant quadrantFor(double twist, int firstCut, int secondCut, boolean preferAbove) {
        for (int firstSide : preferAbove ? List.of(1, -1) : List.of(-1, 1)) {
            for (int secondSide : List.of(1, -1)) {
                double value = twist * firstSide * secondSide;
                if (value * firstSide * first.direction() >= 0 && value * secondSide * second.direction() >= 0) {
                    return new Quadrant(
                            new Quadrant.Side(first.cutAbove(firstCut), firstSide > 0),
                            new Quadrant.Side(second.cutAbove(secondCut), secondSide > 0),
                            value);
                }
            }
        }
        throw new IllegalStateException("no quadrant respects the constraints");
    }
}
