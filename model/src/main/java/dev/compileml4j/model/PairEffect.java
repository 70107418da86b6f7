package dev.compileml4j.model;

import dev.compileml4j.model.Quadrant.Side;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What two features add together, beyond their main effects. It is held as a sum of quadrants, since its grid can be as
 * large as the square of their number.
 */
public record PairEffect(int first, int second, List<Quadrant> quadrants) {
    public PairEffect {
        quadrants = List.copyOf(quadrants);
    }

    /** The first feature's cuts between the grid's rows, ascending. */
    public double[] rowCuts() {
        return cuts(Quadrant::first);
    }

    /** The second feature's cuts between the grid's columns, ascending. */
    public double[] columnCuts() {
        return cuts(Quadrant::second);
    }

    private double[] cuts(Function<Quadrant, Side> side) {
        return quadrants.stream()
                .map(side)
                .mapToDouble(Side::cut)
                .distinct()
                .sorted()
                .toArray();
    }

    public double valueAt(double firstValue, double secondValue) {
        double sum = 0;
        for (Quadrant quadrant : quadrants) {
            sum += quadrant.valueAt(firstValue, secondValue);
        }
        return sum;
    }

    public long cellCount() {
        return (rowCuts().length + 1L) * (columnCuts().length + 1L);
    }

    /** The effect by row, then by column. */
    public double[][] grid() {
        double[] rowCuts = rowCuts();
        double[] columnCuts = columnCuts();
        double[][] grid = new double[rowCuts.length + 1][columnCuts.length + 1];
        Map<List<Boolean>, List<Quadrant>> byFacing = quadrants.stream()
                .collect(Collectors.groupingBy(
                        one -> List.of(one.first().above(), one.second().above()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        byFacing.forEach((above, facing) -> {
            // Each value starts in the cell beside its two cuts, and running sums carry it over its quadrant.
            double[][] starts = new double[grid.length][columnCuts.length + 1];
            facing.forEach(one ->
                    starts[cellBeside(rowCuts, one.first())][cellBeside(columnCuts, one.second())] += one.value());
            int[] columns = awayFromCuts(columnCuts, above.get(1));
            double[] byColumn = new double[columns.length];
            for (int row : awayFromCuts(rowCuts, above.get(0))) {
                double sum = 0;
                for (int column : columns) {
                    byColumn[column] += starts[row][column];
                    sum += byColumn[column];
                    grid[row][column] += sum;
                }
            }
        });
        return grid;
    }

    private static int cellBeside(double[] cuts, Side side) {
        return Arrays.binarySearch(cuts, side.cut()) + (side.above() ? 1 : 0);
    }

    private static int[] awayFromCuts(double[] cuts, boolean upwards) {
        return IntStream.rangeClosed(0, cuts.length)
                .map(cell -> upwards ? cell : cuts.length - cell)
                .toArray();
    }
}
