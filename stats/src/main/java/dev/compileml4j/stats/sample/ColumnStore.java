package dev.compileml4j.stats.sample;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the bytes of a table's {@link StoredNumbers} lie: in the heap up to a budget, and past that in a temporary file. Only
 * its owner can read the file. It loses its name as it is opened, or on Windows as it is closed, so even a process that is
 * killed leaves nothing behind. Thread-safe.
 */
public final class ColumnStore implements AutoCloseable {
    /** The rest of the heap is for the bins and the fits. */
    private static final int PARTS_OF_THE_HEAP = 8;

    private enum Code {
        NO_TEMPORARY_FILE
    }

    /** Some bytes that were stored. */
    public interface Piece {
        ByteBuffer read(int offset, int length);
    }

    private final Path folder;
    private long heapBytesLeft;
    private @Nullable FileChannel file;
    private long fileBytes;

    ColumnStore(long heapBytes, Path folder) {
        this.heapBytesLeft = heapBytes;
        this.folder = folder;
    }

    /** Uses an eighth of the heap, and then Java's temporary folder. */
    public static ColumnStore open() {
        return new ColumnStore(Runtime.getRuntime().maxMemory() / PARTS_OF_THE_HEAP, temporaryFolder());
    }

    /** Never makes a file, and so need not be closed. */
    public static ColumnStore inHeap() {
        return new ColumnStore(Long.MAX_VALUE, temporaryFolder());
    }

    private static Path temporaryFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** The caller must not change the bytes afterwards. */
    public synchronized Piece add(byte[] bytes) {
        if (bytes.length <= heapBytesLeft) {
            heapBytesLeft -= bytes.length;
            return (offset, length) -> ByteBuffer.wrap(bytes, offset, length);
        }
        try {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile(folder, "compileml", ".columns"), READ, WRITE, DELETE_ON_CLOSE);
            }
            FileChannel written = file;
            long start = fileBytes;
            for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                fileBytes += written.write(rest, fileBytes);
            }
            return (offset, length) -> read(written, start + offset, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private ByteBuffer read(FileChannel written, long position, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (written.read(bytes, position + bytes.position()) < 0) {
                    throw new EOFException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes.flip();
    }

    /** Frees the file. The numbers that lay in it can no longer be read. */
    @Override
    public synchronized void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private TableException failure(IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? "there is no such folder"
                : cause instanceof AccessDeniedException
                        ? "permission denied"
                        : Objects.toString(cause.getMessage(), "it was closed");
        String fault = "cannot keep the table's numbers in a temporary file here (" + reason
                + "). Free some space, name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER, or give Java a"
                + " larger heap";
        return new TableException(Problem.of(Code.NO_TEMPORARY_FILE, fault).inFile(folder.toString()), cause);
    }
}
