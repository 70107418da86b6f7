package dev.compileml4j.parquet.page;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A private temporary file for pages that are too large to keep in memory side by side. A page is unpacked whole, and
 * DuckDB writes one for all the rows of a row group. The file is made only when it is needed.
 */
public final class PageSpill implements AutoCloseable {
    /** Java copies what goes to a channel through a buffer of the same size outside the heap, and keeps that. */
    private static final int STEP_BYTES = 1 << 18;

    private final int maxPageBytesInMemory;
    private @Nullable FileChannel file;
    private long reserved;
    private boolean closed;

    public PageSpill(int maxPageBytesInMemory) {
        this.maxPageBytesInMemory = maxPageBytesInMemory;
    }

    /** A block that is read after its table was closed keeps its page in memory. */
    synchronized boolean takes(int pageBytes) {
        return pageBytes > maxPageBytesInMemory && !closed;
    }

    /** Returns the start of a new stretch of the file. */
    synchronized long reserve(long bytes) {
        reserved += bytes;
        return reserved - bytes;
    }

    /** Has a page unpacked, and writes it. Only one at a time is in memory. */
    synchronized void write(long position, int length, Consumer<byte[]> unpack) {
        byte[] page = new byte[length];
        unpack.accept(page);
        try {
            for (int done = 0; done < length; ) {
                done += file().write(ByteBuffer.wrap(page, done, Math.min(STEP_BYTES, length - done)), position + done);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void read(long position, byte[] into, int length) {
        try {
            readFully(file(), position, into, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Fills the start of an array from any file. */
    public static void readFully(FileChannel from, long position, byte[] into, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = from.read(ByteBuffer.wrap(into, done, Math.min(STEP_BYTES, length - done)), position + done);
            if (count < 0) {
                throw new EOFException();
            }
            done += count;
        }
    }

    private synchronized FileChannel file() throws IOException {
        if (file == null) {
            file = FileChannel.open(Files.createTempFile("compileml-", ".pages"), READ, WRITE, DELETE_ON_CLOSE);
        }
        return file;
    }

    private static UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException(new IOException(
                "its large pages need room in " + System.getProperty("java.io.tmpdir") + " (" + cause.getMessage()
                        + "). Make room there, or write the file with smaller row groups",
                cause));
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        if (file != null) {
            file.close();
        }
    }
}
