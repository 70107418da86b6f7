package dev.compileml4j.model.card;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What two characteristics add together, beyond their own tables. The arrays go by row, then by column, and nobody
 * changes them.
 */
@SuppressWarnings("ArrayRecordComponent") // Grids can be large, and are never compared.
public record CardGrid(GridAxis rows, GridAxis columns, long[][] rawMicro, Optional<GridEvidence> evidence) {
    public long cellCount() {
        return (long) rows.size() * columns.size();
    }

    /** The same grid with its rows as columns. */
    public CardGrid transposed() {
        return new CardGrid(columns, rows, transposed(rawMicro), evidence.map(GridEvidence::transposed));
    }

    static long[][] transposed(long[][] cells) {
        return IntStream.range(0, cells[0].length)
                .mapToObj(column ->
                        Arrays.stream(cells).mapToLong(row -> row[column]).toArray())
                .toArray(long[][]::new);
    }
}
