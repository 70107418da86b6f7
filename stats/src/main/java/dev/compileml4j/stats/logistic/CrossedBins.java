package dev.compileml4j.stats.logistic;

import org.jspecify.annotations.Nullable;

/**
 * The cells of a grid, one line across after another. A chunk's cells are worked out when they are first needed, and kept, so
 * an instance should not outlive the step that it serves. Different chunks may be asked for at once.
 */
public final class CrossedBins implements RowCells {
    private final RowCells down;
    private final RowCells across;
    private final @Nullable RowBins[] chunks;

    public CrossedBins(RowCells down, RowCells across) {
        this.down = down;
        this.across = across;
        chunks = new RowBins[down.rows() / CHUNK_ROWS + 1];
    }

    @Override
    public int rows() {
        return down.rows();
    }

    @Override
    public int cells() {
        return down.cells() * across.cells();
    }

    @Override
    public RowBins around(int row) {
        RowBins chunk = chunks[row / CHUNK_ROWS];
        if (chunk == null) {
            int from = row - row % CHUNK_ROWS;
            chunk = down.around(row).crossed(across.around(row), from, Math.min(rows(), from + CHUNK_ROWS));
            chunks[row / CHUNK_ROWS] = chunk;
        }
        return chunk;
    }
}
