package dev.compileml4j.stats.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The threads of a training run. Work may hand out work of its own, as a fit does with its rows. How work is divided never
 * depends on the threads, and results come back in the order of the items, so the number of threads changes no bit.
 */
public final class FoldPool implements Executor, AutoCloseable {
    /** About the most that work on one widened column holds at a time. */
    private static final int BYTES_PER_WIDENED_ROW = 64;

    private static final int PARTS_OF_THE_HEAP = 4;

    private final ForkJoinPool pool;

    public FoldPool(int threads) {
        pool = new ForkJoinPool(Math.min(threads, 64));
    }

    public <T, R> List<R> map(List<T> items, Function<T, R> work) {
        if (pool.isShutdown()) {
            throw new CancellationException("training has ended");
        }
        if (ForkJoinTask.getPool() != pool) {
            return run(() -> map(items, work));
        }
        if (items.size() == 1) {
            return List.of(work.apply(items.get(0)));
        }
        List<ForkJoinTask<R>> tasks = items.stream()
                .map(item -> ForkJoinTask.<R>adapt(() -> work.apply(item)))
                .toList();
        ForkJoinTask.invokeAll(tasks);
        return tasks.stream().map(ForkJoinTask::join).toList();
    }

    /** As {@link #map}, for work that widens a column of so many rows. It takes no more at once than a quarter of the heap holds. */
    public <T, R> List<R> mapColumns(List<T> items, int rows, Function<T, R> work) {
        long room = Runtime.getRuntime().maxMemory() / PARTS_OF_THE_HEAP / BYTES_PER_WIDENED_ROW / Math.max(1, rows);
        if (room >= pool.getParallelism()) {
            return map(items, work);
        }
        int atOnce = Math.max(1, (int) room);
        List<R> results = new ArrayList<>();
        for (int first = 0; first < items.size(); first += atOnce) {
            results.addAll(map(items.subList(first, Math.min(items.size(), first + atOnce)), work));
        }
        return results;
    }

    /** The same for so many columns by their positions, where the work gives nothing back. */
    public void eachColumn(int columns, int rows, IntConsumer work) {
        mapColumns(IntStream.range(0, columns).boxed().toList(), rows, column -> {
            work.accept(column);
            return column;
        });
    }

    public <T> void each(List<T> items, Consumer<T> work) {
        map(items, item -> {
            work.accept(item);
            return item;
        });
    }

    /** Does the work on one of the threads, so that what it starts waits its turn where there is no other. */
    public <R> R run(Supplier<R> work) {
        return start(work).get();
    }

    /** Starts work that runs beside the caller's. The supplier that comes back waits for its result. */
    public <R> Supplier<R> start(Supplier<R> work) {
        return pool.submit(work::get)::join;
    }

    @Override
    public void execute(Runnable work) {
        pool.execute(work);
    }

    /** Work that is still running stops when it next hands out any. */
    @Override
    public void close() {
        pool.shutdownNow();
    }
}
