package dev.compileml4j.data.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.concurrent.ThreadLocalRandom;

/** A hidden file beside its destination, which either takes the destination's place in one step or is removed. */
final class StagedFile {
    private final Path destination;
    private final Path staged;
    private final FileChannel channel;
    private final SyncedStream stream;
    private final Thread cleanUp;

    StagedFile(Path destination) throws IOException {
        if (Files.exists(destination) && !Files.isWritable(destination)) {
            throw new AccessDeniedException(destination.toString());
        }
        this.destination = destination;
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        staged = destination.resolveSibling(".compileml-" + unique + ".partial");
        channel = FileChannel.open(staged, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        stream = new SyncedStream(channel);
        cleanUp = new Thread(staged.toFile()::delete);
        // The hook may find the heap full, and a default handler that then calls exit would wait for the hook for ever.
        cleanUp.setUncaughtExceptionHandler((thread, failure) -> {});
        Runtime.getRuntime().addShutdownHook(cleanUp);
        copyAccessRights();
    }

    /** Done before any content is written, so that a private result is never readable by others. */
    private void copyAccessRights() {
        PosixFileAttributeView view = Files.getFileAttributeView(staged, PosixFileAttributeView.class);
        if (view == null || !Files.exists(destination)) {
            return;
        }
        try {
            PosixFileAttributes old = Files.readAttributes(destination, PosixFileAttributes.class);
            view.setPermissions(old.permissions());
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (IOException expected) {
            // Only root may give a file away, and some mounted file systems have no permissions to set.
        }
    }

    OutputStream stream() {
        return stream;
    }

    /** A full disk may show only now, and a crash after the move must not find an empty file. */
    void sync() throws IOException {
        stream.sync();
    }

    void publish() throws IOException {
        channel.close();
        Files.move(staged, destination, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Removes the file unless it was published. */
    void release() throws IOException {
        try (channel) {
            Runtime.getRuntime().removeShutdownHook(cleanUp);
        } catch (IllegalStateException expected) {
            // The JVM is already stopping, and the hook does the same.
        } finally {
            Files.deleteIfExists(staged);
        }
    }
}
