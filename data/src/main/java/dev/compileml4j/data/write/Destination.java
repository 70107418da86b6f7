package dev.compileml4j.data.write;

import dev.compileml4j.data.TableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/**
 * Where an output path really leads.
 *
 * @param file the end of any symbolic links, which need not exist yet
 * @param replaceable false for a device, a pipe or an open descriptor, which must be written in place
 */
record Destination(Path file, boolean replaceable) {
    private static final int MAX_LINKS = 40;

    static Destination of(Path target) throws IOException {
        Path path = target.toAbsolutePath();
        for (int links = 0; links < MAX_LINKS; links++) {
            Path folder = path.getParent();
            if (folder == null || Files.isDirectory(path)) {
                throw new TableException(
                        OutputCode.OUTPUT_NOT_WRITABLE.of(target.toString(), "is a folder. Name a file to write"));
            }
            path = folder.toRealPath().resolve(path.getFileName());
            // /dev/stdout may lead to a file that the shell opened, and replacing that would cut the shell off.
            if (path.startsWith("/proc") || path.startsWith("/dev/fd")) {
                return new Destination(path, false);
            }
            if (!Files.isSymbolicLink(path)) {
                return new Destination(path, !Files.exists(path) || Files.isRegularFile(path));
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        throw new FileSystemException(target.toString(), null, "its symbolic links form a loop");
    }

    /** Refuses a destination that is one of {@code others} under any name; {@code -} is standard input. */
    void requireDistinct(Path target, Collection<Path> others) throws IOException {
        for (Path other : others) {
            Path path = other.toString().equals("-") ? Path.of("/dev/stdin") : other;
            if (Files.isDirectory(path) && file.startsWith(path.toRealPath()) && isPart(target)) {
                String within = "is in the folder " + path
                        + ", whose Parquet files this command reads as one table. Write the result elsewhere";
                throw new TableException(OutputCode.OUTPUT_IN_USE.of(target.toString(), within));
            }
            if (isSame(path)) {
                String inUse = "is the same file as " + path
                        + ", which this command also uses. Write the result to another file";
                throw new TableException(OutputCode.OUTPUT_IN_USE.of(target.toString(), inUse));
            }
        }
    }

    /** Whether it would become a part of a Parquet table, or take the place of one, whose name need have no ending. */
    private boolean isPart(Path target) throws IOException {
        if (OutputFile.isNamedParquet(target) || !Files.isRegularFile(file)) {
            return OutputFile.isNamedParquet(target);
        }
        try (InputStream old = Files.newInputStream(file)) {
            return new String(old.readNBytes(4), StandardCharsets.ISO_8859_1).equals("PAR1");
        }
    }

    private boolean isSame(Path other) throws IOException {
        if (Files.exists(file)) {
            return Files.isRegularFile(file) && Files.exists(other) && Files.isSameFile(file, other);
        }
        Path folder = other.toAbsolutePath().getParent();
        return folder != null
                && Files.isDirectory(folder)
                && !Files.exists(other)
                && of(other).file.equals(file);
    }
}
