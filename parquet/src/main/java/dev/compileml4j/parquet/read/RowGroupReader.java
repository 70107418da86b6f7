package dev.compileml4j.parquet.read;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.WorkAhead;
import dev.compileml4j.parquet.column.StoredBytes;
import dev.compileml4j.parquet.column.StoredValues;
import dev.compileml4j.parquet.page.ColumnCursor;
import dev.compileml4j.parquet.page.ColumnCursor.Chunk;
import dev.compileml4j.parquet.page.PageSpill;
import dev.compileml4j.parquet.page.ParquetFault;
import dev.compileml4j.parquet.read.ParquetColumn.Form;
import dev.compileml4j.parquet.read.ParquetPart.Partition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads stretches of a table's columns for any thread, one at a time, and remembers which columns were asked for. */
final class RowGroupReader {
    /** The pages that are held together may take this part of the heap. */
    private static final int HEAP_SHARE = 6;

    private static final int LEAST_PAGE_BYTES = 1 << 16;

    /** Consecutive rows of one row group, counted from its start. */
    record Stretch(
            ParquetPart part, ParquetFooter footer, RowGroup group, long firstRow, long firstRowInPart, int rows) {
        Form form(int column) {
            return footer.columns().get(column).form();
        }

        /** Another part may store a column that this one only describes. */
        boolean hasPages(int column) {
            return form(column) != Form.RANGE && form(column) != Form.ONLY_NULLS;
        }
    }

    private final ParquetSchema schema;
    private final PageSpill spill;
    private final @Nullable ColumnCursor[] cursors;
    private Executor workers = task -> {};

    RowGroupReader(ParquetSchema schema) {
        this.schema = schema;
        long share = Runtime.getRuntime().maxMemory() / HEAP_SHARE / Math.max(1, schema.size());
        spill = new PageSpill((int) Math.min(Integer.MAX_VALUE, Math.max(LEAST_PAGE_BYTES, share)));
        cursors = new ColumnCursor[schema.size()];
    }

    /** Whatever these threads do not get to, the calling thread reads. */
    synchronized void unpackOn(Executor workers) {
        this.workers = workers;
    }

    /** The values of each column that was read before, since it will most likely be needed again; null for the others. */
    synchronized @Nullable StoredValues[] readUsed(Stretch stretch) {
        @Nullable StoredValues[] values = new StoredValues[cursors.length];
        List<FutureTask<?>> newPages = new ArrayList<>();
        for (int column = 0; column < cursors.length; column++) {
            int at = column;
            ColumnCursor cursor = cursors[column];
            if (cursor == null || !stretch.hasPages(at)) {
                continue;
            }
            if (cursor.hasAtHand(chunk(stretch, at), stretch.firstRow(), stretch.rows())) {
                values[at] = read(cursor, stretch, at);
            } else {
                newPages.add(new FutureTask<>(() -> values[at] = read(cursor, stretch, at)));
            }
        }
        newPages.forEach(workers::execute);
        newPages.forEach(FutureTask::run);
        try {
            newPages.forEach(WorkAhead::resultOf);
        } catch (RuntimeException e) {
            // Other cursors may still be at work, and earlier blocks may yet ask for their columns.
            Arrays.fill(cursors, null);
            throw e;
        }
        return values;
    }

    /**
     * The values of one column.
     *
     * @throws TableException if they cannot be read
     */
    synchronized StoredValues read(Stretch stretch, int column) {
        Optional<Partition> partition = schema.partition(stretch.part(), column);
        if (partition.isPresent()) {
            return repeated(partition.get().value(), stretch.rows());
        } else if (stretch.form(column) == Form.ONLY_NULLS) {
            return repeated(Optional.empty(), stretch.rows());
        } else if (stretch.form(column) == Form.RANGE) {
            return stretch.footer().index().orElseThrow().values(stretch.firstRowInPart(), stretch.rows());
        }
        ColumnCursor cursor = cursors[column];
        if (cursor == null) {
            cursor = new ColumnCursor(schema.type(column), spill);
            cursors[column] = cursor;
        }
        return read(cursor, stretch, column);
    }

    private StoredValues read(ColumnCursor cursor, Stretch stretch, int column) {
        try {
            return cursor.read(chunk(stretch, column), stretch.firstRow(), stretch.rows());
        } catch (ParquetFault e) {
            throw e.in(stretch.part().name(), schema.name(column));
        } catch (UncheckedIOException e) {
            throw stretch.part().unreadable(e);
        }
    }

    private static Chunk chunk(Stretch stretch, int column) {
        return stretch.footer().chunk(stretch.group(), column);
    }

    private static StoredValues repeated(Optional<String> text, int rows) {
        boolean[] nulls = new boolean[rows];
        Arrays.fill(nulls, text.isEmpty());
        return new StoredValues(new long[rows], nulls, new StoredBytes[] {StoredBytes.of(text.orElse(""))});
    }

    synchronized void close() throws IOException {
        Arrays.fill(cursors, null);
        spill.close();
    }
}
