package dev.compileml4j.cli;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * One signer's turn at an envelope, so that two who sign at once lose no signature. It is a file of its own, since the
 * envelope is replaced whole, and a lock on that would go with it.
 */
final class EnvelopeLock implements Closeable {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final Path file;

    private EnvelopeLock(Path file) {
        this.file = file;
    }

    static EnvelopeLock take(Path envelope) throws IOException {
        Path real = Files.exists(envelope) ? envelope.toRealPath() : envelope;
        Path file = real.resolveSibling(real.getFileName() + ".lock");
        long start = System.nanoTime();
        while (System.nanoTime() - start < PATIENCE.toNanos()) {
            try {
                return new EnvelopeLock(Files.createFile(file));
            } catch (FileAlreadyExistsException taken) {
                LockSupport.parkNanos(PAUSE.toNanos());
            } catch (NoSuchFileException e) {
                throw new IOException(envelope + ": its folder does not exist. Create it first", e);
            } catch (AccessDeniedException e) {
                throw new IOException(
                        envelope + ": no permission to write in its folder. Name another place with --signatures", e);
            }
        }
        throw new IOException(envelope + ": someone else is signing it. If nobody is, delete " + file);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }
}
