package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass of an artifact over a table, for any number of {@link ScanCollector}s: on several threads, in bounded memory,
 * with results in the table's order. The blocks, the results and any error are the same for every thread count.
 *
 * <pre>{@code
 * try (ScoredTable table = ScoredTable.open(decider, source, threads)) {
 *     int weight = table.numberColumn("exposure", Setting.WEIGHT_COLUMN);
 *     ScanSummary summary = table.forEach(ScanDepth.SCORE, block -> {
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
    private final FeedCheck check;
    private final BadRows badRows;
    private final boolean setsRowsAside;
    private final List<ObjIntConsumer<Records>> rowChecks = new ArrayList<>();
    private ScoredBlock.RejectionHandler onRejection;
    private @Nullable OrderedWorkers running;
    private long rejected;

    private ScoredTable(Decider decider, TableSource source, TableReader reader, int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("a pass needs at least one thread, not " + threads);
        }
        this.decider = decider;
        this.reader = reader;
        this.threads = threads;
        this.binding = new Binding(
                Artifacts.content(decider.artifact()).features(), reader.header(), source.holdsEncodedFeatures());
        this.check = new FeedCheck(decider.artifact(), reader.header(), source.acceptedShift());
        this.setsRowsAside = source.rejects().isPresent();
        this.badRows = new BadRows(source);
        this.onRejection = badRows::reject;
        this.blockRows = Math.min(
                MAX_BLOCK_ROWS,
                MAX_BLOCK_VALUES / Math.max(1, binding.features().count()));
        this.numberColumns = new HashSet<>(binding.numberColumns());
    }

    /**
     * Opens the table, and finds the artifact's inputs in it.
     *
     * @throws TableException if the table cannot be read or lacks an input
     */
    public static ScoredTable open(Decider decider, TableSource source, int threads) {
        return open(decider, source, TableReader.open(source), threads);
    }

    /** The same, for rows that the caller reads. The source gives only their name and settings. */
    public static ScoredTable of(Decider decider, TableSource source, BlockSource rows, int threads) {
        return open(decider, source, TableReader.of(source, rows), threads);
    }

    private static ScoredTable open(Decider decider, TableSource source, TableReader reader, int threads) {
        try {
            return new ScoredTable(decider, source, reader, threads);
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    public Header header() {
        return reader.header();
    }

    /** Like {@link Header#require}, for a further column that will be read as numbers and so shows the decimal mark. */
    public int numberColumn(String name, Setting option) {
        int column = header().require(name, option);
        numberColumns.add(column);
        return column;
    }

    /**
     * Names further cells that a row must have right, such as its outcome or weight. The check runs on the worker
     * threads, and a row for which it throws {@link BadRowException} is rejected before anyone sees it.
     */
    public void checkRows(ObjIntConsumer<Records> rowCheck) {
        rowChecks.add(rowCheck);
    }

    /** Hands bad rows to {@code handler}, in order and on the caller's thread, whatever the source says of them. */
    public void onRejection(ScoredBlock.RejectionHandler handler) {
        onRejection = handler;
    }

    /** Whether the source takes bad rows, so that the results may skip some. */
    public boolean setsRowsAside() {
        return setsRowsAside;
    }

    /** See {@link TableReader#fractionRead}. */
    public double fractionRead() {
        return reader.fractionRead();
    }

    /** Runs the pass, and gives each block to every collector in turn, on the calling thread. */
    public ScanSummary forEach(ScanDepth depth, ScanCollector... collectors) {
        return map(depth, block -> block, block -> {
            for (ScanCollector collector : collectors) {
                collector.add(block);
            }
        });
    }

    /** Runs the pass with a step on the worker threads, several blocks at once, whose results then arrive in order. */
    public <T> ScanSummary map(ScanDepth depth, Function<ScoredBlock, T> onWorker, Consumer<T> inOrder) {
        reader.takeDecimalMarkFrom(numberColumns);
        FeedCounts counts = new FeedCounts(check);
        try (OrderedWorkers workers = new OrderedWorkers(threads)) {
            workers.shareWith(reader);
            running = workers;
            for (Records records = next(workers); records != null; records = next(workers)) {
                for (int from = 0; from < records.size(); from += blockRows) {
                    Records slice = records.slice(from, Math.min(records.size(), from + blockRows));
                    ScoredBlock block =
                            idle.isEmpty() ? new ScoredBlock(decider, binding, check, blockRows) : idle.pop();
                    workers.submit(slice.weight(), () -> {
                        block.fill(slice, rowChecks, depth);
                        T result = onWorker.apply(block);
                        return () -> deliver(block, counts, () -> inOrder.accept(result));
                    });
                }
            }
            workers.drain();
        }
        List<Problem> notes = new ArrayList<>(reader.notes());
        badRows.finish(counts.rows()).ifPresent(notes::add);
        return new ScanSummary(check, counts, rejected, List.copyOf(notes));
    }

    /**
     * Lets a worker take on a task of the calling thread, if a pass is running and has any. None may come to it, so the
     * caller still runs it, in a way that does it only once.
     */
    public void offer(Runnable task) {
        if (running != null) {
            running.offer(task);
        }
    }

    /** The workers finish before a read fault is thrown, so that a fault in an earlier row is the one reported. */
    private @Nullable Records next(OrderedWorkers workers) {
        try {
            return reader.next();
        } catch (TableException e) {
            workers.drain();
            throw e;
        }
    }

    private void deliver(ScoredBlock block, FeedCounts counts, Runnable callback) {
        rejected += block.handRejectionsTo(onRejection);
        counts.add(block.counts());
        callback.run();
        block.release();
        idle.push(block);
    }

    @Override
    public void close() {
        reader.close();
    }
}
