package dev.compileml4j.governance.change;

import dev.compileml4j.model.card.CardGrid;
import dev.compileml4j.model.card.GridAxis;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What a pair of columns adds in each artifact, on the union of both grids. One that has no such grid adds 0. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record JointGrid(CellClasses rows, CellClasses columns, long[][] oldMicro, long[][] newMicro) {
    /** One artifact's grid, and by column the line of its card for each cell. */
    @SuppressWarnings("ArrayRecordComponent")
    record Source(Optional<CardGrid> grid, int[][] lines) {
        private int[] bins(int column, Function<CardGrid, GridAxis> axis) {
            return IntStream.of(lines[column])
                    .map(line -> grid.map(axis)
                            .map(side -> side.binOfLine().get(line))
                            .orElse(0))
                    .toArray();
        }

        private long[][] micro(CellClasses rows, CellClasses columns) {
            long[][] own = grid.map(CardGrid::rawMicro).orElseGet(() -> new long[1][1]);
            int[] down = bins(rows.column(), CardGrid::rows);
            int[] across = bins(columns.column(), CardGrid::columns);
            return IntStream.of(rows.firstCell())
                    .mapToObj(row -> IntStream.of(columns.firstCell())
                            .mapToLong(column -> own[down[row]][across[column]])
                            .toArray())
                    .toArray(long[][]::new);
        }
    }

    static JointGrid of(int first, int second, Source was, Source now) {
        CellClasses rows = CellClasses.of(first, was.bins(first, CardGrid::rows), now.bins(first, CardGrid::rows));
        CellClasses columns =
                CellClasses.of(second, was.bins(second, CardGrid::columns), now.bins(second, CardGrid::columns));
        return new JointGrid(rows, columns, was.micro(rows, columns), now.micro(rows, columns));
    }

    JointGrid swapped() {
        return new JointGrid(rows, columns, newMicro, oldMicro);
    }

    /** The sum of both artifacts' cells, each times its weight, as the means of rows and of columns and what is left. */
    Parts parts(double oldWeight, double newWeight) {
        double[][] rest = new double[rows.size()][columns.size()];
        double[] ofRow = new double[rows.size()];
        double[] ofColumn = new double[columns.size()];
        for (int row = 0; row < ofRow.length; row++) {
            for (int column = 0; column < ofColumn.length; column++) {
                rest[row][column] =
                        oldWeight * (double) oldMicro[row][column] + newWeight * (double) newMicro[row][column];
                ofRow[row] += rest[row][column] / ofColumn.length;
            }
            for (int column = 0; column < ofColumn.length; column++) {
                rest[row][column] -= ofRow[row];
                ofColumn[column] += rest[row][column] / ofRow.length;
            }
        }
        double largest = 0;
        for (double[] row : rest) {
            for (int column = 0; column < ofColumn.length; column++) {
                row[column] -= ofColumn[column];
                largest = Math.max(largest, Math.abs(row[column]));
            }
        }
        return new Parts(ofRow, ofColumn, rest, largest);
    }

    /** The three add up to the grid. The rest is what no tables of one column could hold. */
    @SuppressWarnings("ArrayRecordComponent")
    record Parts(double[] ofRow, double[] ofColumn, double[][] rest, double largestRest) {}
}
