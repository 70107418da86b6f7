package dev.compileml4j.stats.sample;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The threads of a training run. Work may hand out work of its own, as a fit does with its rows. How work is divided never
 * depends on the threads, and results come back in the order of the items, so the number of threads changes no bit.
 */
public final class FoldPool implements AutoCloseable {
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

    /** Work that is still running stops when it next hands out any. */
    @Override
    public void close() {
        pool.shutdownNow();
    }
}
