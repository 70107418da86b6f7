package dev.compileml4j.scoring;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One pass of an artifact over a table: on several threads, in bounded memory, with results in the table's order. The
 * blocks, the results and any error are the same for every thread count.
 *
 * <pre>{@code
 * try (ScoredTable table = ScoredTable.open(decider, source, threads)) {
 *     int weight = table.numberColumn("exposure", "--weight-col");
 *     Tally tally = table.forEach(Work.SCORE, block -> {
 *         for (int row = 0; row < block.size(); row++) {
 *             add(block.batch().pdPpm(row), block.records().number(block.recordRow(row), weight));
 *         }
 *     });
 * }
 * }</pre>
 */
public final class ScoredTable implements AutoCloseable {
    private static final int MAX_BLOCK_ROWS = 1024;
    private static final int MAX_BLOCK_VALUES = 1 << 16;

    private final Decider decider;
    private final TableReader reader;
    private final int threads;
    private final Binding binding;
    private final int blockRows;
    private final Set<Integer> numberColumns;
    private final Deque<ScoredBlock> idle = new ArrayDeque<>();
    private Consumer<Rejection> onRejection = rejection -> {
        throw rejection.cause();
    };

    private ScoredTable(Decider decider, TableReader reader, int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("a pass needs at least one thread, not " + threads);
        }
        this.decider = decider;
        this.reader = reader;
        this.threads = threads;
        this.binding = new Binding(ArtifactContent.of(decider.artifact()).features(), reader.sample());
        this.blockRows = Math.min(MAX_BLOCK_ROWS, MAX_BLOCK_VALUES / Math.max(1, binding.featureCount()));
        this.numberColumns = new HashSet<>(binding.numberColumns());
    }

    /**
     * Opens the table, and finds the artifact's inputs in it.
     *
     * @throws TableException if the table cannot be read or lacks an input
     */
    public static ScoredTable open(Decider decider, TableSource source, int threads) {
        TableReader reader = TableReader.open(source);
        try {
            return new ScoredTable(decider, reader, threads);
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    public Header header() {
        return reader.header();
    }

    /** Like {@link Header#require}, for a further column that will be read as numbers and so shows the decimal mark. */
    public int numberColumn(String name, String purpose) {
        int column = header().require(name, purpose);
        numberColumns.add(column);
        return column;
    }

    /** Hands bad rows to {@code handler}, in order and on the caller's thread. Otherwise the first stops the pass. */
    public void onRejection(Consumer<Rejection> handler) {
        onRejection = handler;
    }

    /** See {@link TableReader#fractionRead}. */
    public double fractionRead() {
        return reader.fractionRead();
    }

    /** Runs the pass, and gives each block to {@code inOrder} on the calling thread. A block may have no rows. */
    public Tally forEach(Work work, Consumer<ScoredBlock> inOrder) {
        return map(work, block -> block, inOrder);
    }

    /** As {@link #forEach}, with a step that runs on the worker threads first, several blocks at once. */
    public <T> Tally map(Work work, Function<ScoredBlock, T> onWorker, Consumer<T> inOrder) {
        reader.takeDecimalMarkFrom(numberColumns);
        Tally tally = new Tally(binding);
        try (OrderedWorkers workers = new OrderedWorkers(threads)) {
            for (Records records = next(workers); records != null; records = next(workers)) {
                for (int from = 0; from < records.size(); from += blockRows) {
                    Records slice = records.slice(from, Math.min(records.size(), from + blockRows));
                    ScoredBlock block = idle.isEmpty() ? new ScoredBlock(decider, binding, blockRows) : idle.pop();
                    workers.submit(slice.weight(), () -> {
                        block.fill(slice, work);
                        T result = onWorker.apply(block);
                        return () -> deliver(block, tally, () -> inOrder.accept(result));
                    });
                }
            }
            workers.drain();
        }
        tally.addNotes(reader.notes().stream().map(Problem::message).toList());
        return tally;
    }

    /** A fault further on must not overtake the rows that are still with the workers. */
    private @Nullable Records next(OrderedWorkers workers) {
        try {
            return reader.next();
        } catch (TableException e) {
            workers.drain();
            throw e;
        }
    }

    private void deliver(ScoredBlock block, Tally tally, Runnable callback) {
        block.rejections().forEach(onRejection);
        tally.add(block);
        callback.run();
        block.release();
        idle.push(block);
    }

    @Override
    public void close() {
        reader.close();
    }
}
