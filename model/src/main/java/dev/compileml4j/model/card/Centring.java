package dev.compileml4j.model.card;

import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.stats.binning.Trend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Moves points between a card's grids, tables and base, and changes no record's sum.
 *
 * <p>An artifact's tables say what a value adds while every other column is at its baseline, and a grid can take that
 * back for most of the rows that have the value. So each grid's row and column means go to the tables, by turns until
 * none is left. Then each table's mean goes to the base.
 */
final class Centring {
    private static final int MOST_ROUNDS = 200;
    /** The weight of a cell without rows, so that an empty row of a grid has a mean too. */
    private static final double TRACE = 1e-6;

    private final Card card;
    private final long stepMicro;
    private final long[][] tables;
    private final List<Side> sides = new ArrayList<>();
    private final List<CardGrid> grids = new ArrayList<>();

    /** The rows or the columns of a grid whose cells are being changed. */
    private final class Side {
        final GridAxis axis;
        final long[][] cells;
        final double[][] weights;
        final boolean byRow;
        final int direction;

        Side(CardGrid grid, double[][] weights, boolean byRow, int[] directions) {
            this.axis = byRow ? grid.rows() : grid.columns();
            this.cells = grid.rawMicro();
            this.weights = weights;
            this.byRow = byRow;
            this.direction = directions[axis.table()];
        }

        /** Says whether anything moved. */
        boolean moveMeans() {
            double[] weight = new double[axis.size()];
            double[] mean = new double[axis.size()];
            for (int row = 0; row < cells.length; row++) {
                for (int column = 0; column < cells[row].length; column++) {
                    weight[byRow ? row : column] += weights[row][column];
                    mean[byRow ? row : column] += weights[row][column] * (double) cells[row][column];
                }
            }
            Arrays.setAll(mean, bin -> mean[bin] / weight[bin]);
            long[] shift = Arrays.stream(mean).mapToLong(Centring.this::inSteps).toArray();
            if (direction != 0) {
                keepDirection(mean, weight, shift);
            }
            move(shift);
            return Arrays.stream(shift).anyMatch(micro -> micro != 0);
        }

        /**
         * Two related columns can have means that would bend a table whose whole effect is monotone. The nearest shifts that
         * do not are an isotonic fit of the means, each raised by the table's own steps between the grid's bins.
         */
        private void keepDirection(double[] mean, double[] weight, long[] shift) {
            long[] table = tables[axis.table()];
            int ranges = card.table(axis).ranges();
            long[] climbed = new long[axis.binOfLine().get(ranges - 1) + 1];
            for (int line = 1; line < ranges; line++) {
                int bin = axis.binOfLine().get(line);
                if (bin != axis.binOfLine().get(line - 1)) {
                    climbed[bin] = climbed[bin - 1] + table[line] - table[line - 1];
                }
            }
            double[] wanted = new double[climbed.length];
            Arrays.setAll(wanted, bin -> mean[bin] + (double) climbed[bin]);
            double[] monotone = Trend.monotone(direction).nearest(wanted, weight);
            for (int bin = 0; bin < climbed.length; bin++) {
                shift[bin] = inSteps(monotone[bin]) - climbed[bin];
            }
        }

        void move(long[] shift) {
            for (int row = 0; row < cells.length; row++) {
                for (int column = 0; column < cells[row].length; column++) {
                    cells[row][column] -= shift[byRow ? row : column];
                }
            }
            long[] table = tables[axis.table()];
            Arrays.setAll(table, line -> table[line] + shift[axis.binOfLine().get(line)]);
        }
    }

    /** Every table of the card has its evidence. Only multiples of the step are moved. */
    private Centring(Card card, long stepMicro) {
        this.card = card;
        this.stepMicro = stepMicro;
        this.tables = card.tables().stream().map(Characteristic::rawMicro).toArray(long[][]::new);
        int[] directions = IntStream.range(0, tables.length)
                .map(table -> new WholeEffect(card, table).direction())
                .toArray();
        for (CardGrid grid : card.grids()) {
            long[][] cells = Arrays.stream(grid.rawMicro()).map(long[]::clone).toArray(long[][]::new);
            CardGrid copy = new CardGrid(grid.rows(), grid.columns(), cells, grid.evidence());
            double[][] weights = weights(grid);
            grids.add(copy);
            sides.add(new Side(copy, weights, true, directions));
            sides.add(new Side(copy, weights, false, directions));
        }
    }

    static Card inFull(Card card) {
        return new Centring(card, 1).centre(Map.of());
    }

    static Card forPrinting(Card card, long microPerPoint) {
        Map<Integer, Long> offsets = new HashMap<>();
        for (int table = 0; table < card.tables().size(); table++) {
            for (CardLine line : card.tables().get(table).lines()) {
                if (line.treatment() instanceof Treatment.FixedPoints typed) {
                    offsets.putIfAbsent(table, line.rawMicro() + typed.points() * microPerPoint);
                }
            }
        }
        return new Centring(card, card.hasWholePoints(microPerPoint) ? microPerPoint : 1).centre(offsets);
    }

    /** A table that has an offset gives just that to the base, and takes nothing from its grids. */
    private Card centre(Map<Integer, Long> offsets) {
        sides.removeIf(side -> offsets.containsKey(side.axis.table()));
        boolean moved = true;
        for (int round = 0; moved && round < MOST_ROUNDS; round++) {
            moved = false;
            for (Side side : sides) {
                moved |= side.moveMeans();
            }
        }
        long base = card.baseMicro();
        List<Characteristic> centred = new ArrayList<>();
        for (int table = 0; table < tables.length; table++) {
            long level = offsets.getOrDefault(table, inSteps(mean(table)));
            base += level;
            centred.add(card.tables()
                    .get(table)
                    .worth(Arrays.stream(tables[table])
                            .map(micro -> micro - level)
                            .toArray()));
        }
        return new Card(base, centred, grids, true);
    }

    private double mean(int table) {
        List<LineEvidence> lines =
                card.tables().get(table).evidence().orElseThrow().lines();
        double sum = 0;
        double share = 0;
        for (int line = 0; line < lines.size(); line++) {
            sum += lines.get(line).share() * (double) tables[table][line];
            share += lines.get(line).share();
        }
        return share > 0 ? sum / share : 0;
    }

    /** Halves go up, so that a half that was moved is not moved back. */
    private long inSteps(double micro) {
        return Math.round(micro / (double) stepMicro) * stepMicro;
    }

    /** A grid that was too fine to count is taken to have unrelated columns. */
    private double[][] weights(CardGrid grid) {
        double[] rows = shares(grid.rows());
        double[] columns = shares(grid.columns());
        double allRows = Math.max(
                1, (double) card.table(grid.rows()).evidence().orElseThrow().rows());
        Optional<double[][]> byWeight = grid.evidence().flatMap(GridEvidence::weightShares);
        double[][] weights = new double[rows.length][columns.length];
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < columns.length; column++) {
                long counted =
                        grid.evidence().isPresent() ? grid.evidence().get().rows()[row][column] : 0;
                double share = byWeight.isPresent() ? byWeight.get()[row][column] : (double) counted / allRows;
                weights[row][column] = share + TRACE * rows[row] * columns[column];
            }
        }
        return weights;
    }

    private double[] shares(GridAxis axis) {
        List<LineEvidence> lines = card.table(axis).evidence().orElseThrow().lines();
        double[] shares = new double[axis.size()];
        Arrays.fill(shares, TRACE);
        for (int line = 0; line < lines.size(); line++) {
            shares[axis.binOfLine().get(line)] += lines.get(line).share();
        }
        return shares;
    }
}
