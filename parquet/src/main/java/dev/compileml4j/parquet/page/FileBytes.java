package dev.compileml4j.parquet.page;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/**
 * The bytes of a file as it was when this was made. It is opened for each read, so a folder may have any number of parts,
 * and a block may read a column after the table has moved on.
 */
public final class FileBytes {
    private final Path path;
    private final BasicFileAttributes atFirst;

    public FileBytes(Path path) throws IOException {
        this.path = path;
        this.atFirst = Files.readAttributes(path, BasicFileAttributes.class);
    }

    public long size() {
        return atFirst.size();
    }

    /**
     * Reads a stretch that lies within the file.
     *
     * @throws UncheckedIOException if the system cannot, or the file has changed
     */
    public byte[] read(long position, int length) {
        try (FileChannel file = FileChannel.open(path)) {
            byte[] bytes = new byte[length];
            PageSpill.readFully(file, position, bytes, file.size() == size() ? length : 0);
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            if (file.size() != size()
                    || !now.lastModifiedTime().equals(atFirst.lastModifiedTime())
                    || !Objects.equals(now.fileKey(), atFirst.fileKey())) {
                throw new IOException("it changed while it was being read");
            }
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
