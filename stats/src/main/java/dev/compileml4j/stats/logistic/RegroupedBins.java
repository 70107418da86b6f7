package dev.compileml4j.stats.logistic;

/** A column's bins gathered into cells. A chunk's cells are worked out each time that it is asked for. */
@SuppressWarnings("ArrayRecordComponent") // They are never compared, and nobody changes the array.
public record RegroupedBins(RowBins bins, int[] cellOfBin, int cells) implements RowCells {
    @Override
    public int rows() {
        return bins.rows();
    }

    @Override
    public RowBins around(int row) {
        int from = row - row % CHUNK_ROWS;
        return bins.regrouped(cellOfBin, cells, from, Math.min(rows(), from + CHUNK_ROWS));
    }

    /** Worked out once, at a byte or two a row. */
    public RowBins stored() {
        return bins.regrouped(cellOfBin, cells, 0, rows());
    }
}
