package dev.compileml4j.model.card;

/**
 * The rows in each cell of a grid, by row and then by column. It has no outcomes, since those of a small cell could be
 * worked out from its neighbours and the two tables; and no weights, since a weight often follows the outcome.
 */
@SuppressWarnings("ArrayRecordComponent") // Grids can be large, and are never compared.
public record GridEvidence(long[][] rows) {
    GridEvidence transposed() {
        return new GridEvidence(CardGrid.transposed(rows));
    }
}
