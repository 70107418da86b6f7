package dev.compileml4j.runtime.log;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The end of a log, for one thread. A group of lines reaches the disk whole, or is taken out again. */
final class ChainFile implements Closeable {
    private static final int BUFFER_BYTES = 1 << 18;

    private final LogFiles files;
    private final long rotateBytes;
    private final Consumer<String> warnings;
    private FileChannel channel;
    private OutputStream out;
    private @Nullable Object fileKey;
    private ChainLink last;

    /** The size that the file has unless someone else has touched it. */
    private long sizeBytes;

    /** Whether a group that failed may have left bytes beyond that size. */
    private boolean unfinished;

    ChainFile(LogFiles files, ChainLink last, long rotateBytes, Consumer<String> warnings) throws IOException {
        this.files = files;
        this.last = last;
        this.rotateBytes = rotateBytes;
        this.channel = openCurrent();
        this.out = buffered(channel);
        this.warnings = warnings;
        this.sizeBytes = channel.size();
    }

    /** Returns once the lines are on disk. After a failure the chain is as it was, and the next group may succeed. */
    List<ChainLink> append(List<PendingLine> lines) throws IOException {
        cutOffFailure();
        if (!isAsLeft()) {
            // Writing on would lose every line in a deleted file, or fork the chain beside another writer.
            if (!LogRecovery.canFollow(files, last)) {
                throw new IOException("something else has added to it. Stop that, and open the log again");
            }
            reopen();
            warnings.accept(
                    files.current() + ": something else has moved, removed or changed the log. The chain goes on"
                            + " here after line " + last.seq() + ", and an audit needs the lines before");
        }
        if (sizeBytes >= rotateBytes) {
            // Rotating only when there is a line to write keeps the chain's end in the current file.
            Files.move(files.current(), files.rotatedThrough(last.seq()));
            reopen();
        }
        List<ChainLink> links = new ArrayList<>(lines.size());
        ChainLink link = last;
        unfinished = true;
        try {
            for (PendingLine line : lines) {
                link = line.writeAfter(link, out);
                links.add(link);
            }
            out.flush();
            channel.force(false);
            sizeBytes = channel.size();
        } catch (IOException failure) {
            try {
                cutOffFailure();
            } catch (IOException again) {
                failure.addSuppressed(again);
            }
            throw failure;
        }
        unfinished = false;
        last = link;
        return links;
    }

    /** After a failed sync nobody knows what the disk holds, so nothing more is written until this has worked. */
    private void cutOffFailure() throws IOException {
        if (unfinished) {
            out = buffered(channel);
            channel.truncate(sizeBytes);
            channel.force(false);
            unfinished = false;
        }
    }

    private boolean isAsLeft() throws IOException {
        try {
            BasicFileAttributes now = attributes();
            return Objects.equals(fileKey, now.fileKey()) && now.size() == sizeBytes;
        } catch (NoSuchFileException gone) {
            return false;
        }
    }

    private BasicFileAttributes attributes() throws IOException {
        return Files.readAttributes(files.current(), BasicFileAttributes.class);
    }

    private void reopen() throws IOException {
        FileChannel earlier = channel;
        channel = openCurrent();
        out = buffered(channel);
        sizeBytes = channel.size();
        earlier.close();
    }

    private FileChannel openCurrent() throws IOException {
        FileChannel opened = PrivateFiles.open(files.current(), CREATE, APPEND);
        try {
            PrivateFiles.syncFolderOf(files.current());
            fileKey = attributes().fileKey();
            return opened;
        } catch (IOException e) {
            opened.close();
            throw e;
        }
    }

    private static OutputStream buffered(FileChannel channel) {
        return new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
    }

    @Override
    public void close() throws IOException {
        try (FileChannel closing = channel) {
            cutOffFailure();
            closing.force(false);
        }
    }
}
