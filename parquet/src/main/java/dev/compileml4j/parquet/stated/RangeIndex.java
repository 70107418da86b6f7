package dev.compileml4j.parquet.stated;

import dev.compileml4j.parquet.column.StoredValues;
import java.util.Arrays;

/** A named index of evenly spaced integers, of which pandas stores only the ends and the step. */
public record RangeIndex(String name, long start, long stop, long step) {
    /** A tool that drops or adds rows may copy the index as it was. */
    boolean fits(long rows) {
        return step != 0 && Math.max(0, -Math.floorDiv(start - stop, step)) == rows;
    }

    /** The rows count from the start of the file. */
    public StoredValues values(long firstRow, int rows) {
        long[] words = new long[rows];
        Arrays.setAll(words, row -> start + (firstRow + row) * step);
        return new StoredValues(words, new boolean[0]);
    }
}
