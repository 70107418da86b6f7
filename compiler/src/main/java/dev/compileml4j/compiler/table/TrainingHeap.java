package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import java.util.Locale;

/** The heap that training takes, so that a table that cannot fit is refused before all of it has been read. */
final class TrainingHeap {
    /** The outcomes, the folds and the six fits' sums surely take this much. A cell's bin takes one byte more. */
    private static final long LEAST_BYTES_OF_A_ROW = 200;

    /** These leave room for the column store, for the columns being widened and for collecting garbage. */
    private static final double AMPLE_BYTES = 100e6;

    private static final double AMPLE_BYTES_OF_A_ROW = 500;
    private static final double AMPLE_BYTES_OF_A_CELL = 3;

    private TrainingHeap() {}

    /** The rows are those read so far, which are this share of the table, or NaN if that is unknown. */
    static void requireRoom(String table, long rows, double fractionRead, int columns) {
        long heap = Runtime.getRuntime().maxMemory();
        if (rows * (LEAST_BYTES_OF_A_ROW + columns) <= heap) {
            return;
        }
        double allRows = fractionRead > 0 ? rows / fractionRead : 2.0 * rows;
        double ample = AMPLE_BYTES + allRows * (AMPLE_BYTES_OF_A_ROW + AMPLE_BYTES_OF_A_CELL * columns);
        throw CompileCode.TABLE_TOO_LARGE.refusal(
                table,
                String.format(
                        Locale.ROOT,
                        "has at least %,d rows of %,d feature columns, which is too many to train on in a heap of %,d MB."
                                + " Give Java more, for example JAVA_OPTS=-Xmx%dg, or compile from a sample",
                        rows,
                        columns,
                        heap >> 20,
                        (long) Math.ceil(ample / (1 << 30))));
    }
}
