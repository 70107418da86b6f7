package dev.compileml4j.data.block;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Collects work that was handed to other threads. Its tasks are {@link FutureTask}s, since a {@code CompletableFuture}
 * needs memory to record a failure, and so may never finish once memory has run out.
 */
public final class WorkAhead {
    private WorkAhead() {}

    /** Waits for the task, or does it here if no worker has begun it. Whatever it threw is thrown as it is. */
    public static <T> T resultOf(FutureTask<T> task) {
        task.run();
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the work was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }
}
