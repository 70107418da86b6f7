package dev.compileml4j.runtime.log;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Appends to a log for any number of threads, by group commit: whatever arrives while the disk is busy shares the next
 * sync. The writing has a thread of its own, because interrupting a thread that uses a channel closes it for all.
 */
public final class LogWriter implements Closeable {
    public static final long DEFAULT_ROTATE_BYTES = 1L << 30;

    private record Waiting(List<PendingLine> lines, CompletableFuture<List<ChainLink>> written) {}

    private final LogFiles files;
    private final WriterLock lock;
    private final ChainFile chain;
    private final KeptArtifacts artifacts;
    private final ExecutorService writing = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "decision-log");
        thread.setDaemon(true);
        return thread;
    });

    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private boolean groupIsDue;
    private boolean closed;
    private volatile ChainLink last;

    private LogWriter(LogFiles files, WriterLock lock, long rotateBytes, Consumer<String> warnings) throws IOException {
        this.files = files;
        this.lock = lock;
        this.last = LogRecovery.resume(files, lock.notedEnd(), warnings);
        lock.noteEnd(last);
        this.artifacts = new KeptArtifacts(files.artifacts());
        this.chain = new ChainFile(files, last, rotateBytes, warnings);
    }

    /**
     * Creates a log, or goes on with its chain.
     *
     * @param rotateBytes a file of this size is renamed before the next lines are written
     * @param warnings is told, on any thread, of a torn line, of lines that are gone, and of a file that was moved
     */
    public static LogWriter open(Path file, long rotateBytes, Consumer<String> warnings) throws IOException {
        if (rotateBytes < 1) {
            throw new IllegalArgumentException("a log cannot rotate at " + rotateBytes + " bytes");
        }
        LogFiles files = new LogFiles(located(file));
        if (Files.notExists(files.lock())) {
            // So that a mistaken name leaves no lock beside someone's file.
            LogRecovery.requireLog(files);
        }
        WriterLock lock = WriterLock.take(files);
        try {
            return new LogWriter(files, lock, rotateBytes, warnings);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** Through any links, so that two names for one log share its lock. */
    private static Path located(Path file) throws IOException {
        if (Files.isRegularFile(file)) {
            return file.toRealPath();
        }
        if (Files.exists(file) || Files.isSymbolicLink(file) || file.toString().matches("-|(?i).*\\.gz")) {
            throw new IOException(
                    file + ": a decision log must be a plain file, so that it can be synced and added to");
        }
        try {
            return new LogFiles(file).folder().toRealPath().resolve(file.getFileName());
        } catch (NoSuchFileException e) {
            throw new IOException(file + ": there is no such folder", e);
        }
    }

    public LogFiles files() {
        return files;
    }

    /** The last line that is on disk. */
    public ChainLink last() {
        return last;
    }

    /** Puts a copy of an artifact on disk beside the log. Call it before any line cites the artifact. */
    public void keep(String artifactHash, Supplier<String> document) throws IOException {
        artifacts.keep(artifactHash + ".json", document);
    }

    /** Puts the envelope that approved an artifact beside its copy, where a check of that copy looks for it. */
    public void keepSignatures(String artifactHash, String envelope) throws IOException {
        artifacts.keep(artifactHash + ".json.dsse", () -> envelope);
    }

    /**
     * Adds the lines together and in order. The result is their links once they are on disk, or an IOException.
     * Cancelling it withdraws lines whose writing has not begun, so that they do not pile up behind a stalled disk.
     */
    public synchronized CompletableFuture<List<ChainLink>> append(List<PendingLine> lines) {
        if (closed) {
            return CompletableFuture.failedFuture(new IOException(files.current() + ": the log is closed"));
        }
        if (lines.isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        Waiting request = new Waiting(List.copyOf(lines), new CompletableFuture<>());
        if (!groupIsDue) {
            groupIsDue = true;
            writing.execute(this::writeGroup);
        }
        while (!waiting.isEmpty() && waiting.getFirst().written().isCancelled()) {
            waiting.removeFirst();
        }
        waiting.add(request);
        return request.written();
    }

    /** As {@link #append}, and waits. An interrupt does not end the wait, since the lines would be written anyway. */
    public List<ChainLink> appendAndWait(List<PendingLine> lines) throws IOException {
        return await(append(lines));
    }

    private static <T> T await(CompletableFuture<T> result) throws IOException {
        try {
            return result.join();
        } catch (CompletionException e) {
            Throwable cause = e.getCause();
            throw new IOException(cause == null ? null : cause.getMessage(), cause);
        }
    }

    private synchronized List<Waiting> takeWaiting() {
        List<Waiting> group = new ArrayList<>(waiting);
        group.removeIf(request -> request.written().isCancelled());
        waiting.clear();
        groupIsDue = false;
        return group;
    }

    private void writeGroup() {
        List<Waiting> group = takeWaiting();
        if (group.isEmpty()) {
            return;
        }
        try {
            List<PendingLine> lines = new ArrayList<>();
            group.forEach(request -> lines.addAll(request.lines()));
            List<ChainLink> links = chain.append(lines);
            last = links.get(links.size() - 1);
            lock.noteEnd(last);
            int from = 0;
            for (Waiting request : group) {
                int to = from + request.lines().size();
                request.written().complete(links.subList(from, to));
                from = to;
            }
        } catch (IOException | RuntimeException | Error e) {
            // Whatever went wrong, no caller is left waiting.
            IOException failure =
                    new IOException(files.current() + ": the log cannot be written: " + e.getMessage(), e);
            group.forEach(request -> request.written().completeExceptionally(failure));
        }
    }

    /** Writes what is waiting, and then gives up the log. */
    @Override
    public void close() throws IOException {
        CompletableFuture<Void> finished = new CompletableFuture<>();
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            writing.execute(() -> finish(finished));
            writing.shutdown();
        }
        await(finished);
    }

    private void finish(CompletableFuture<Void> finished) {
        try {
            try {
                chain.close();
            } finally {
                lock.close();
            }
            finished.complete(null);
        } catch (IOException | RuntimeException e) {
            finished.completeExceptionally(e);
        }
    }
}
