package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.block.WorkAhead;
import dev.compileml4j.data.read.TableReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on worker threads, and then what each one returns on the submitting thread, in the order of submission.
 * The submitter waits whenever too much is under way, which bounds memory.
 */
public final class OrderedWorkers implements AutoCloseable {
    /** Enough for one block, its results and its output as JSON. */
    private static final long HEAP_BYTES_PER_TASK = 24L << 20;

    private record Task(FutureTask<Runnable> sequel, long weight) {}

    private final @Nullable ExecutorService pool;
    private final int threads;
    private final int maxTasks;
    private final long maxWeight;
    private final Deque<Task> pending = new ArrayDeque<>();
    private long pendingWeight;

    /** With one thread there are no workers, and the submitter does everything. */
    public OrderedWorkers(int threads) {
        this.threads = threads;
        long heapBytes = Runtime.getRuntime().maxMemory();
        maxTasks = (int) Math.max(2, Math.min(4L * threads, heapBytes / HEAP_BYTES_PER_TASK));
        maxWeight = heapBytes / 32;
        pool = threads == 1 ? null : Executors.newFixedThreadPool(Math.min(threads, maxTasks), OrderedWorkers::daemon);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "compileml-scoring");
        thread.setDaemon(true);
        return thread;
    }

    /** The weight is the number of characters that the task keeps in memory. */
    public void submit(long weight, Supplier<Runnable> task) {
        if (pool == null) {
            task.get().run();
            return;
        }
        FutureTask<Runnable> sequel = new FutureTask<>(task::get);
        pending.add(new Task(sequel, weight));
        pool.execute(sequel);
        pendingWeight += weight;
        while (pending.size() >= maxTasks
                || pendingWeight > maxWeight
                || (!pending.isEmpty() && pending.element().sequel.isDone())) {
            finishOldest();
        }
    }

    /** Lends the workers to the table whose blocks they are given. */
    void shareWith(TableReader reader) {
        if (pool != null) {
            reader.readAheadOn(pool, threads);
        }
    }

    void offer(Runnable task) {
        if (pool != null && !pool.isShutdown()) {
            pool.execute(task);
        }
    }

    /** Finishes everything submitted so far. */
    public void drain() {
        while (!pending.isEmpty()) {
            finishOldest();
        }
    }

    private void finishOldest() {
        Task oldest = pending.remove();
        pendingWeight -= oldest.weight;
        WorkAhead.resultOf(oldest.sequel).run();
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }
}
