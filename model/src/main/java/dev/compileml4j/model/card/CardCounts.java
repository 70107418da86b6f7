package dev.compileml4j.model.card;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Counts rows into the lines and cells of a card. Its size is fixed. Not thread-safe. */
public final class CardCounts {
    /** Nobody reads a finer grid, and its counts would swell the artifact. */
    private static final int MOST_CELLS = 2_500;

    private final Card card;
    private final List<LineCounts> tables;
    /** For each grid, by row and then by column. Empty for one that is not counted. */
    private final long[][] cellRows;

    public CardCounts(Card card) {
        this.card = card;
        tables = card.tables().stream()
                .map(table -> new LineCounts(table.lines().size()))
                .toList();
        cellRows = card.grids().stream()
                .map(grid -> new long[grid.cellCount() > MOST_CELLS ? 0 : (int) grid.cellCount()])
                .toArray(long[][]::new);
    }

    /** Adds a row that has these lines, one of each table. */
    public void add(int[] lines, CountedRow row) {
        for (int table = 0; table < lines.length; table++) {
            tables.get(table).add(lines[table], row);
        }
        for (int grid = 0; grid < cellRows.length; grid++) {
            if (cellRows[grid].length > 0) {
                GridAxis rows = card.grids().get(grid).rows();
                GridAxis columns = card.grids().get(grid).columns();
                int cell = rows.binOfLine().get(lines[rows.table()]) * columns.size()
                        + columns.binOfLine().get(lines[columns.table()]);
                cellRows[grid][cell] += row.rows();
            }
        }
    }

    /** For each table, what it must withhold when it is read by itself. */
    public List<Withholding> withholdings() {
        return tables.stream().map(table -> new Withholding(table.lines())).toList();
    }

    /** The counts, less the bad rates that are withheld. Without outcomes it has rows alone. */
    public CardEvidence evidence(List<Withholding> withholdings, boolean hasOutcomes) {
        return new CardEvidence(
                withholdings.stream().map(table -> table.evidence(hasOutcomes)).toList(),
                IntStream.range(0, cellRows.length).mapToObj(this::cells).toList());
    }

    private Optional<GridEvidence> cells(int grid) {
        return cellRows[grid].length == 0
                ? Optional.empty()
                : Optional.of(GridEvidence.of(
                        cellRows[grid], card.grids().get(grid).columns().size()));
    }
}
