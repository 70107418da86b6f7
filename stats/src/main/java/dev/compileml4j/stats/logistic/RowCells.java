package dev.compileml4j.stats.logistic;

/** Says which cell of a table each row falls in. Rows are in fold order, and are worked on a chunk at a time. */
public interface RowCells {
    /** Sums are taken within each chunk and then over the chunks, so another size would change the results' last bits. */
    int CHUNK_ROWS = 32_768;

    int rows();

    int cells();

    /** The cells of at least the chunk that holds this row. */
    RowBins around(int row);
}
