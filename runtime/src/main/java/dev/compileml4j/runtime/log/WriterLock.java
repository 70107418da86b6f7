package dev.compileml4j.runtime.log;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a log to one writer, since two would fork its chain. The lock is on a file of its own, because closing any
 * channel to a file drops the whole process's lock on it, and the log itself may be read or renamed. The file also
 * notes where the chain ends, so that a log which has lost its last lines is not taken to be whole.
 */
final class WriterLock implements Closeable {
    /** For the same reason, a second writer in this process is turned away before it opens the file. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private static final Pattern NOTE = Pattern.compile("([0-9]{18}) ([0-9a-f]{64})\n");
    private static final int NOTE_BYTES = 84;

    private final Path file;
    private final FileChannel channel;

    private WriterLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static WriterLock take(LogFiles files) throws IOException {
        Path file = files.lock();
        if (!HELD.add(file)) {
            throw taken(files);
        }
        try {
            FileChannel channel = PrivateFiles.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw taken(files);
            }
            return new WriterLock(file, channel);
        } catch (IOException | RuntimeException e) {
            HELD.remove(file);
            throw e;
        }
    }

    /** The last line that an earlier writer had on disk. */
    Optional<ChainLink> notedEnd() throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(NOTE_BYTES);
        channel.read(bytes, 0);
        Matcher note = NOTE.matcher(new String(bytes.array(), US_ASCII));
        return note.matches()
                ? Optional.of(new ChainLink(Long.parseLong(note.group(1)), note.group(2)))
                : Optional.empty();
    }

    /** It follows the line's sync and has none of its own, so after a crash it can only be behind. */
    void noteEnd(ChainLink last) {
        String seq = Long.toString(last.seq());
        try {
            channel.write(US_ASCII.encode("0".repeat(18 - seq.length()) + seq + " " + last.hash() + "\n"), 0);
        } catch (IOException e) {
            // The lines are on disk, so their callers must still be answered.
        }
    }

    private static IOException taken(LogFiles files) {
        return new IOException(files.current() + ": the log has another writer. Give each writer a log of its own");
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            HELD.remove(file);
        }
    }
}
