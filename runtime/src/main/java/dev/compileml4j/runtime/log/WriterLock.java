package dev.compileml4j.runtime.log;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a log to one writer, since two would fork its chain. The lock is on a file of its own, because closing any
 * channel to a file drops the whole process's lock on it, and the log itself may be read or renamed.
 */
final class WriterLock implements Closeable {
    /** For the same reason, a second writer in this process is turned away before it opens the file. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private WriterLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static WriterLock take(LogFiles files) throws IOException {
        Path file = files.lock();
        if (!HELD.add(file)) {
            throw taken(files);
        }
        try {
            FileChannel channel = PrivateFiles.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw taken(files);
            }
            return new WriterLock(file, channel);
        } catch (IOException | RuntimeException e) {
            HELD.remove(file);
            throw e;
        }
    }

    private static IOException taken(LogFiles files) {
        return new IOException(files.current() + ": the log has another writer. Give each writer a log of its own");
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            HELD.remove(file);
        }
    }
}
