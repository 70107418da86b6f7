package dev.compileml4j.model.card;

import java.util.Optional;

/**
 * The rows in each cell of a grid, by row and then by column. It has no outcomes, since those of a small cell could be
 * worked out from its neighbours and the two tables; and no weights, since a weight often follows the outcome.
 *
 * @param weightShares for centring alone, where the cells count by weight. They are never stored or shown
 */
@SuppressWarnings("ArrayRecordComponent") // Grids can be large, and are never compared.
public record GridEvidence(long[][] rows, Optional<double[][]> weightShares) {
    public GridEvidence(long[][] rows) {
        this(rows, Optional.empty());
    }

    /** For printing, so without the weights. */
    GridEvidence transposed() {
        return new GridEvidence(CardGrid.transposed(rows));
    }
}
