package dev.compileml4j.scoring.output;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lines that wait for their run to succeed: the latest in memory, and the rest in a private file that is not kept. */
final class LogSpool implements Closeable {
    private static final int BATCH_CHARS = 1 << 21;
    private static final int BUFFER_BYTES = 1 << 16;

    interface BatchTaker {
        void take(List<LogLine> lines) throws IOException;
    }

    private final Path folder;
    private final List<LogLine> latest = new ArrayList<>();
    private long latestChars;
    private @Nullable FileChannel file;
    private long batchesInFile;

    /** The folder is the log's own, which is trusted with personal data, and is on a disk that can hold it. */
    LogSpool(Path folder) {
        this.folder = folder;
    }

    void add(List<LogLine> lines) throws IOException {
        if (latestChars > BATCH_CHARS) {
            spill();
        }
        latest.addAll(lines);
        latestChars += lines.stream().mapToLong(LogLine::chars).sum();
    }

    private void spill() throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile(folder, ".compileml-", ".partial"), READ, WRITE, DELETE_ON_CLOSE);
        }
        DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
        out.writeInt(latest.size());
        for (LogLine line : latest) {
            line.writeTo(out);
        }
        out.flush();
        batchesInFile++;
        latest.clear();
        latestChars = 0;
    }

    /** Hands over all the lines in order, and is then empty. */
    void drainTo(BatchTaker taker) throws IOException {
        if (file != null) {
            DataInputStream in = new DataInputStream(
                    new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER_BYTES));
            for (; batchesInFile > 0; batchesInFile--) {
                List<LogLine> batch = new ArrayList<>();
                for (int left = in.readInt(); left > 0; left--) {
                    batch.add(LogLine.readFrom(in));
                }
                taker.take(batch);
            }
            close();
        }
        if (!latest.isEmpty()) {
            taker.take(List.copyOf(latest));
            latest.clear();
            latestChars = 0;
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
