package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Refusal;
import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one pass does with a table's bad rows: stop at the first, or set them aside if the source says where. */
public final class BadRows {
    /** A handler that lists the rows under the table's header, and so needs the header even if no row is bad. */
    public interface Listing extends Consumer<RejectedRow> {
        /** Called whenever the table is opened. */
        void begin(List<String> columns);
    }

    private final String table;
    private final Optional<Consumer<RejectedRow>> handler;
    private @Nullable Problem first;
    private long count;

    public BadRows(TableSource source) {
        this.table = source.toString();
        this.handler = source.rejects();
    }

    /** Sets the row aside, or throws its fault. Call it in the table's order, on one thread. */
    public void reject(Records block, int row, BadRowException fault) {
        if (handler.isEmpty()) {
            throw fault;
        }
        reject(new RejectedRow(
                block.index(row), block.line(row), block.header().names(), block.texts(row), fault.problem()));
    }

    /** The same for a row whose block is gone. The source must say where such rows go. */
    public void reject(RejectedRow row) {
        handler.orElseThrow().accept(row);
        first = first == null ? row.cause() : first;
        count++;
    }

    /** Whether this refusal is the one that {@link #finish} gives when every row was set aside. */
    public static boolean leftNothing(Refusal refusal) {
        return refusal.problems().stream()
                .anyMatch(problem -> problem.code().equals(TableCode.ALL_ROWS_REJECTED.name()));
    }

    public long count() {
        return count;
    }

    /**
     * Ends the pass, and returns a warning if any row was set aside.
     *
     * @throws TableException if every row was
     */
    public Optional<Problem> finish(long rowsKept) {
        return Optional.ofNullable(first).map(fault -> outcome(table, fault, count, rowsKept));
    }

    /** As {@link #finish}, for a table whose parts were counted apart and had a bad row. */
    public static Problem outcome(String table, Problem first, long count, long rowsKept) {
        if (rowsKept == 0) {
            String all = count == 1 ? "its one row was" : "all " + count + " rows were";
            throw new TableException(List.of(
                    Problem.of(TableCode.ALL_ROWS_REJECTED, all + " rejected, so there is no result. The first fault:")
                            .inFile(table),
                    first));
        }
        return Problem.of(TableCode.ROWS_REJECTED, "rejected " + count + " of " + (count + rowsKept) + " rows")
                .inFile(table);
    }
}
