package dev.compileml4j.stats.sample;

import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs the fits of all folds side by side. Each fit is sequential and results are combined in fold order, so the number of
 * threads changes no bit.
 */
public final class FoldPool implements AutoCloseable {

    private final ForkJoinPool pool;

    public FoldPool(int threads) {
        pool = new ForkJoinPool(Math.min(threads, 64));
    }

    public <T, R> List<R> map(List<T> items, Function<T, R> work) {
        return items.stream().map(item -> pool.submit(() -> work.apply(item))).toList().stream()
                .map(ForkJoinTask::join)
                .toList();
    }

    public <T> void each(List<T> items, Consumer<T> work) {
        map(items, item -> {
            work.accept(item);
            return item;
        });
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
