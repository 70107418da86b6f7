package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A pair's table on its way to becoming trees: one strip for each cell of the first axis. */
record Grid(CellAxis first, CellAxis second, List<Strip> rows) {
    /** A twist this small is rounding error. */
    private static final double NEGLIGIBLE = 1e-9;

    static Grid of(PairGrid pair, GradientHistogram weights) {
        int columns = pair.second().cells();
        List<Strip> rows = IntStream.range(0, pair.first().cells())
                .mapToObj(row -> new Strip(
                        row,
                        Arrays.copyOfRange(pair.values, row * columns, (row + 1) * columns),
                        IntStream.range(row * columns, (row + 1) * columns)
                                .mapToDouble(weights::hessian)
                                .toArray()))
                .toList();
        return new Grid(pair.first(), pair.second(), rows);
    }

    /** Merges the rows and columns that are not worth their trees; gently first, so that neither axis takes all the loss. */
    Grid simplified(double lossPerTree) {
        Grid grid = this;
        for (double price : new double[] {lossPerTree / 8, lossPerTree / 2, lossPerTree}) {
            grid = grid.mergedAndTransposed(price).mergedAndTransposed(price);
        }
        return grid;
    }

    private Grid mergedAndTransposed(double lossPerTree) {
        List<Strip> merged = Strip.merge(rows, lossPerTree * Math.floorDiv(second.cells(), 2));
        List<Strip> columns = IntStream.range(0, second.cells())
                .mapToObj(column -> new Strip(
                        column,
                        merged.stream().mapToDouble(row -> row.values()[column]).toArray(),
                        merged.stream()
                                .mapToDouble(row -> row.weights()[column])
                                .toArray()))
                .toList();
        return new Grid(second, Strip.axisOf(merged, first), columns);
    }

    /**
     * Writes the interaction as trees, each of which holds two corners under one cut of the first axis, and respects the
     * constraints by itself. What is left is additive, and goes to the main effects.
     */
    List<BinTree> toTrees(MainTables mains) {
        double[] alongFirst = rows.stream().mapToDouble(row -> row.values()[0]).toArray();
        double[] alongSecond = rows.get(0).values().clone();
        List<BinTree> trees = new ArrayList<>();
        for (int firstCut = 0; firstCut < first.cells() - 1; firstCut++) {
            List<BinTree> below = new ArrayList<>();
            List<BinTree> above = new ArrayList<>();
            for (int secondCut = 0; secondCut < second.cells() - 1; secondCut++) {
                double twist = twist(firstCut, secondCut);
                if (Math.abs(twist) > NEGLIGIBLE) {
                    Corner corner = cornerFor(twist, below.size() < above.size() ? -1 : 1);
                    double amount = corner.amountFor(twist);
                    (corner.firstSide() < 0 ? below : above)
                            .add(BinTree.stump(
                                    second,
                                    secondCut,
                                    corner.secondSide() < 0 ? amount : 0,
                                    corner.secondSide() > 0 ? amount : 0));
                    for (int row = 0; row < alongFirst.length; row++) {
                        alongFirst[row] -= corner.holds(row, 0, firstCut, secondCut) ? amount : 0;
                    }
                    for (int column = 0; column < alongSecond.length; column++) {
                        alongSecond[column] -= corner.holds(0, column, firstCut, secondCut) ? amount : 0;
                    }
                }
            }
            for (int index = 0; index < Math.max(below.size(), above.size()); index++) {
                trees.add(new BinTree.Split(first, firstCut, orZero(below, index), orZero(above, index)));
            }
        }
        mains.add(first, alongFirst);
        mains.add(
                second,
                Arrays.stream(alongSecond).map(value -> value - alongSecond[0]).toArray());
        return trees;
    }

    /** The second difference across two cuts: what no sum of main effects can give. */
    private double twist(int firstCut, int secondCut) {
        double[] below = rows.get(firstCut).values();
        double[] above = rows.get(firstCut + 1).values();
        return above[secondCut + 1] - above[secondCut] - below[secondCut + 1] + below[secondCut];
    }

    /** Any corner can supply a twist, and the constraints always allow at least one. */
    private Corner cornerFor(double twist, int preferredFirstSide) {
        List<Corner> allowed = Corner.ALL.stream()
                .filter(corner -> corner.allows(corner.amountFor(twist), first, second))
                .toList();
        return allowed.stream()
                .filter(corner -> corner.firstSide() == preferredFirstSide)
                .findFirst()
                .orElse(allowed.get(0));
    }

    private static BinTree orZero(List<BinTree> stumps, int index) {
        return index < stumps.size() ? stumps.get(index) : new BinTree.Leaf(0);
    }
}
