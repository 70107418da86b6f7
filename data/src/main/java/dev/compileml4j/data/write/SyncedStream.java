package dev.compileml4j.data.write;

import dev.compileml4j.data.block.WorkAhead;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Writes a file, and sends a large one to the disk while it grows, so that the last sync has little to wait for. */
final class SyncedStream extends OutputStream {
    private static final long BYTES_BETWEEN_SYNCS = 32L << 20;

    private final FileChannel channel;
    private final OutputStream bytes;
    private long unsyncedBytes;
    private @Nullable FutureTask<Optional<IOException>> early;

    SyncedStream(FileChannel channel) {
        this.channel = channel;
        bytes = Channels.newOutputStream(channel);
    }

    @Override
    public void write(int oneByte) throws IOException {
        bytes.write(oneByte);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
        bytes.write(source, offset, length);
        unsyncedBytes += length;
        if (unsyncedBytes >= BYTES_BETWEEN_SYNCS && (early == null || early.isDone())) {
            finishEarlySync();
            unsyncedBytes = 0;
            early = new FutureTask<>(this::trySync);
            Thread thread = new Thread(early, "compileml-sync");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private Optional<IOException> trySync() {
        try {
            channel.force(false);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(e);
        }
    }

    /** The system reports lost data to one sync only, so an early one's failure must not be dropped. */
    private void finishEarlySync() throws IOException {
        Optional<IOException> failure = early == null ? Optional.empty() : WorkAhead.resultOf(early);
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** Returns once everything written is on the disk. */
    void sync() throws IOException {
        finishEarlySync();
        channel.force(false);
    }
}
