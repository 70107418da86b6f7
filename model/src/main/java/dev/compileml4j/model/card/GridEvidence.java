package dev.compileml4j.model.card;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The rows in each cell of a grid, by row and then by column. It has no outcomes, since those of a small cell could be
 * worked out from its neighbours and the two tables; and no weights, since a weight often follows the outcome.
 */
@SuppressWarnings("ArrayRecordComponent") // Grids can be large, and are never compared.
public record GridEvidence(long[][] rows) {
    GridEvidence transposed() {
        return new GridEvidence(CardGrid.transposed(rows));
    }

    /** From the cells of the first row, then those of the second, and so on. */
    static GridEvidence of(long[] cells, int columns) {
        return new GridEvidence(IntStream.range(0, cells.length / columns)
                .mapToObj(row -> Arrays.copyOfRange(cells, row * columns, (row + 1) * columns))
                .toArray(long[][]::new));
    }
}
