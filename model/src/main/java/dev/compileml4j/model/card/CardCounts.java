package dev.compileml4j.model.card;

import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Counts rows into the lines and cells of a card. Its size is fixed. Not thread-safe. */
public final class CardCounts {
    /** Nobody reads a finer grid, and its counts would swell the artifact. */
    private static final int MOST_CELLS = 2_500;

    private final List<LineCounts> tables;
    private final List<Optional<Overlap>> grids;

    /** How the lines of a grid's two tables share the rows. */
    private static final class Overlap {
        final CardGrid grid;
        final long[][] rowsByCell;
        final double[][] weightByCell;
        final double[][] peopleByLines;

        Overlap(CardGrid grid) {
            this.grid = grid;
            rowsByCell = new long[grid.rows().size()][grid.columns().size()];
            weightByCell = new double[grid.rows().size()][grid.columns().size()];
            peopleByLines = new double[grid.rows().binOfLine().size()]
                    [grid.columns().binOfLine().size()];
        }

        void add(int down, int across, CountedRow row) {
            int cellRow = grid.rows().binOfLine().get(down);
            int cellColumn = grid.columns().binOfLine().get(across);
            rowsByCell[cellRow][cellColumn] += row.rows();
            weightByCell[cellRow][cellColumn] += row.weight();
            peopleByLines[down][across] += row.people();
        }

        GridEvidence evidence(boolean byWeight) {
            long[][] rows = Arrays.stream(rowsByCell).map(long[]::clone).toArray(long[][]::new);
            double all =
                    Arrays.stream(weightByCell).flatMapToDouble(Arrays::stream).sum();
            if (!byWeight || all == 0) {
                return new GridEvidence(rows);
            }
            return new GridEvidence(
                    rows,
                    Optional.of(Arrays.stream(weightByCell)
                            .map(cells -> Arrays.stream(cells)
                                    .map(weight -> weight / all)
                                    .toArray())
                            .toArray(double[][]::new)));
        }
    }

    public CardCounts(Card card) {
        tables = card.tables().stream()
                .map(table -> new LineCounts(table.lines().size()))
                .toList();
        grids = card.grids().stream()
                .map(grid -> Optional.of(grid).filter(CardCounts::isCounted).map(Overlap::new))
                .toList();
    }

    private static boolean isCounted(CardGrid grid) {
        long linePairs = (long) grid.rows().binOfLine().size()
                * grid.columns().binOfLine().size();
        return grid.cellCount() <= MOST_CELLS && linePairs <= Differencing.MOST_CELLS;
    }

    /** Adds a row that has these lines, one of each table. */
    public void add(int[] lines, CountedRow row) {
        for (int table = 0; table < lines.length; table++) {
            tables.get(table).add(lines[table], row);
        }
        grids.forEach(grid -> grid.ifPresent(overlap -> overlap.add(
                lines[overlap.grid.rows().table()], lines[overlap.grid.columns().table()], row)));
    }

    /** Adds all the rows to one table. Other threads may do so for other tables and grids meanwhile. */
    public void addToTable(int table, double[] lineOfRow, IntFunction<CountedRow> rows) {
        LineCounts counts = tables.get(table);
        for (int row = 0; row < lineOfRow.length; row++) {
            counts.add((int) lineOfRow[row], rows.apply(row));
        }
    }

    /** The same for one grid, from the rows' lines in each table. */
    public void addToGrid(int grid, List<StoredNumbers> linesOfTable, IntFunction<CountedRow> rows) {
        grids.get(grid).ifPresent(overlap -> {
            double[] down = linesOfTable.get(overlap.grid.rows().table()).toArray();
            double[] across = linesOfTable.get(overlap.grid.columns().table()).toArray();
            for (int row = 0; row < down.length; row++) {
                overlap.add((int) down[row], (int) across[row], rows.apply(row));
            }
        });
    }

    /** For each table, what it must withhold by itself, and when it is read with a grid and the table across it. */
    public List<Withholding> withholdings() {
        List<Withholding> each =
                tables.stream().map(table -> new Withholding(table.lines())).toList();
        grids.stream()
                .flatMap(Optional::stream)
                .forEach(overlap -> Differencing.prevent(
                        each.get(overlap.grid.rows().table()),
                        each.get(overlap.grid.columns().table()),
                        overlap.peopleByLines,
                        Withholding.LEAST_PEOPLE));
        return each;
    }

    /** The counts, less the bad rates that are withheld. Without outcomes it has rows alone. */
    public CardEvidence evidence(List<Withholding> withholdings, boolean hasOutcomes) {
        return evidence(withholdings, hasOutcomes, false);
    }

    /** The same, but a card that is centred on it weighs its grids as it does its tables. No artifact can store that. */
    public CardEvidence evidenceByWeight(boolean hasOutcomes) {
        return evidence(withholdings(), hasOutcomes, true);
    }

    private CardEvidence evidence(List<Withholding> withholdings, boolean hasOutcomes, boolean gridsByWeight) {
        return new CardEvidence(
                withholdings.stream().map(table -> table.evidence(hasOutcomes)).toList(),
                grids.stream()
                        .map(grid -> grid.map(overlap -> overlap.evidence(gridsByWeight)))
                        .toList());
    }
}
