package dev.compileml4j.data.write;

import dev.compileml4j.data.TableException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A result that appears whole or not at all. Write to it, then {@link #commit()}; closing without that, or a signal
 * that stops the JVM, leaves any old file as it was. Devices and pipes are written as the bytes come.
 *
 * <p>Open it before the work starts, so that a bad path fails early. Every failure is a {@link TableException}.
 */
public final class OutputFile extends OutputStream {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Pattern GZIPPED_TABLE = Pattern.compile("(?i)\\.(csv|tsv|txt|jsonl)\\.gz$");
    private static final Pattern BINARY_TABLE =
            Pattern.compile("(?i)\\.(xlsx?|ods|parquet|parq|pq|orc|feather|arrow)$");
    private static final Pattern PARQUET = Pattern.compile("(?i)\\.(parquet|parq|pq)$");
    private static final Pattern PACKED_PARQUET =
            Pattern.compile("(?i)\\.(parquet|parq|pq)\\.(gz|gzip|snappy|zstd?|lz4|bz2|xz|zip)$");

    private interface Step {
        void run() throws IOException;
    }

    private final String name;
    private final OutputStream bytes;
    private final @Nullable StagedFile staged;
    private final Step release;
    private Runnable beforeCommit = () -> {};

    private OutputFile(String name, OutputStream sink, @Nullable StagedFile staged, Step release) throws IOException {
        OutputStream buffered = new BufferedOutputStream(sink, BUFFER_BYTES);
        this.name = name;
        this.bytes = GZIPPED_TABLE.matcher(name).find() ? new GZIPOutputStream(buffered, BUFFER_BYTES) : buffered;
        this.staged = staged;
        this.release = release;
    }

    /**
     * Opens {@code target}, where {@code -} is standard output. A table whose name ends in {@code .gz} is compressed.
     *
     * @param inputs the command's other files, none of which may be the target
     */
    public static OutputFile create(Path target, Collection<Path> inputs) {
        if (PACKED_PARQUET.matcher(target.toString()).find()) {
            throw new TableException(
                    OutputCode.OUTPUT_FORMAT_UNSUPPORTED.of(
                            target.toString(),
                            "Parquet is compressed within, and is not packed again. End the name in .parquet, or for text in .csv.gz"));
        }
        if (BINARY_TABLE.matcher(target.toString()).find()) {
            throw new TableException(
                    OutputCode.OUTPUT_FORMAT_UNSUPPORTED.of(
                            target.toString(),
                            "this result is written as text, not in this format. Choose another name, such as one that ends in .csv"));
        }
        return open(target, inputs);
    }

    /** The same for a result that is Parquet, and so may be named as such. */
    public static OutputFile createParquet(Path target, Collection<Path> inputs) {
        return isNamedParquet(target) ? open(target, inputs) : create(target, inputs);
    }

    public static boolean isNamedParquet(Path target) {
        return PARQUET.matcher(target.toString()).find();
    }

    private static OutputFile open(Path target, Collection<Path> inputs) {
        if (target.toString().equals("-")) {
            return onto("standard output", new FileOutputStream(FileDescriptor.out));
        }
        try {
            Destination destination = Destination.of(target);
            destination.requireDistinct(target, inputs);
            if (destination.replaceable()) {
                StagedFile staged = new StagedFile(destination.file());
                return new OutputFile(target.toString(), staged.stream(), staged, staged::release);
            }
            OutputStream device = Files.newOutputStream(destination.file(), StandardOpenOption.APPEND);
            return new OutputFile(target.toString(), device, null, device::close);
        } catch (IOException e) {
            throw failure(target.toString(), e);
        }
    }

    /** Writes to a stream that stays open afterwards, such as standard output, with the same error reporting. */
    public static OutputFile onto(String name, OutputStream stream) {
        try {
            return new OutputFile(name, stream, null, () -> {});
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    /** Writes a whole text as UTF-8 and commits it. */
    public static void save(Path target, Collection<Path> inputs, String text) {
        try (OutputFile file = create(target, inputs)) {
            file.write(text);
            file.commit();
        }
    }

    /** Writes text as UTF-8. */
    public void write(String text) {
        write(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void write(byte[] source) {
        write(source, 0, source.length);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        attempt(() -> bytes.write(source, offset, length));
    }

    @Override
    public void write(int oneByte) {
        attempt(() -> bytes.write(oneByte));
    }

    @Override
    public void flush() {
        attempt(bytes::flush);
    }

    /** Whether nobody sees what is written until the {@link #commit}. False for a device or a pipe. */
    public boolean isStaged() {
        return staged != null;
    }

    /** Gets every byte onto the disk. With several outputs, finish them all before committing any. */
    public void finish() {
        if (bytes instanceof GZIPOutputStream gzip) {
            attempt(gzip::finish);
        }
        flush();
        if (staged != null) {
            attempt(staged::sync);
        }
    }

    /** Has {@link #commit} run {@code step} between finishing the result and putting it in its place. */
    public OutputFile beforeCommit(Runnable step) {
        beforeCommit = step;
        return this;
    }

    /** Puts the result in its place. */
    public void commit() {
        finish();
        beforeCommit.run();
        if (staged != null) {
            attempt(staged::publish);
        }
    }

    /** Discards whatever was not committed. */
    @Override
    public void close() {
        attempt(release);
    }

    private void attempt(Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    private static TableException failure(String name, IOException cause) {
        String reason = String.valueOf(cause instanceof FileSystemException e ? e.getReason() : cause.getMessage());
        if (reason.contains("Broken pipe") || reason.contains("pipe is being closed")) {
            return new ClosedPipeException(OutputCode.OUTPUT_PIPE_CLOSED.of(name, "the reader closed the pipe"), cause);
        }
        if (cause instanceof NoSuchFileException) {
            reason = "its folder does not exist. Create it first";
        } else if (cause instanceof AccessDeniedException) {
            reason = "no permission to write the file or its folder";
        } else if (reason.contains("No space left")) {
            reason = "the disk is full. Free some space, or write to another disk";
        }
        return new TableException(OutputCode.OUTPUT_NOT_WRITABLE.of(name, "cannot be written: " + reason), cause);
    }
}
