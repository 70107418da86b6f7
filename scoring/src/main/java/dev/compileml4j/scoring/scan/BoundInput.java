package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.contract.Reading;
import java.util.stream.IntStream;

/** One of the artifact's inputs, tied to the columns of a table that hold it. */
sealed interface BoundInput permits RecordCell, FeatureCells {
    /**
     * Puts this input's features for a row into {@code features}. The result is never a fault.
     *
     * @throws dev.compileml4j.data.block.BadRowException for a bad cell
     */
    Reading read(Records records, int row, double[] features);

    /** The column of the value itself. */
    int column();

    /** That column, and any others that are read. */
    IntStream columns();

    boolean readsNumbers();
}
