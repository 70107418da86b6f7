package dev.compileml4j.scoring.scan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on worker threads, and then what each one returns on the submitting thread, in the order of submission.
 * The submitter waits whenever too much is under way, which bounds memory.
 */
public final class OrderedWorkers implements AutoCloseable {
    /** Enough for one block, its results and its output as JSON. */
    private static final long HEAP_BYTES_PER_TASK = 24L << 20;

    private record Task(Future<Runnable> sequel, long weight) {}

    private final @Nullable ExecutorService pool;
    private final int maxTasks;
    private final long maxWeight;
    private final Deque<Task> pending = new ArrayDeque<>();
    private long pendingWeight;

    /** With one thread there are no workers, and the submitter does everything. */
    public OrderedWorkers(int threads) {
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
        // A CompletableFuture needs memory to record a failure, so it may never finish once memory has run out.
        pending.add(new Task(pool.submit(task::get), weight));
        pendingWeight += weight;
        while (pending.size() >= maxTasks
                || pendingWeight > maxWeight
                || (!pending.isEmpty() && pending.element().sequel.isDone())) {
            finishOldest();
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
        try {
            oldest.sequel.get().run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("scoring was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }
}
