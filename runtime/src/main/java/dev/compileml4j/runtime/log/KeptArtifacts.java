package dev.compileml4j.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A log's copies of its artifacts. Without them, replacing a model's file would leave its decisions unprovable. */
final class KeptArtifacts {
    private final Path folder;
    private final Set<String> kept = ConcurrentHashMap.newKeySet();

    KeptArtifacts(Path folder) {
        this.folder = folder;
    }

    /** A copy that someone has moved away is made again. */
    void keep(String name, Supplier<String> document) throws IOException {
        Path file = folder.resolve(name);
        if (!kept.contains(name) || !Files.exists(file)) {
            store(file, document.get().getBytes(UTF_8));
            kept.add(name);
        }
    }

    private synchronized void store(Path file, byte[] document) throws IOException {
        if (Files.exists(file) && Arrays.equals(Files.readAllBytes(file), document)) {
            return;
        }
        Path partial = folder.resolve(".partial");
        // This runs on a caller's thread, whose interrupt would close the channel.
        boolean interrupted = Thread.interrupted();
        try {
            PrivateFiles.createFolder(folder);
            try (FileChannel channel = PrivateFiles.open(partial, CREATE, TRUNCATE_EXISTING, WRITE)) {
                Channels.newOutputStream(channel).write(document);
                channel.force(false);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            PrivateFiles.syncFolderOf(file);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            Files.deleteIfExists(partial);
        }
    }
}
