package dev.compileml4j.runtime.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds where a log's chain ends, and mends what a crash may have left. */
final class LogRecovery {
    private LogRecovery() {}

    /**
     * The link that the next line follows. If the files end before the noted line, the chain goes on from that line, so
     * that the loss stays visible. Only a log of which no file is left starts again.
     */
    static ChainLink resume(LogFiles files, Optional<ChainLink> noted, Consumer<String> warnings) throws IOException {
        if (Files.notExists(files.current()) && files.rotated().isEmpty()) {
            return ChainLink.START;
        }
        Optional<ChainLink> found = mend(files, noted, warnings);
        long foundSeq = found.map(ChainLink::seq).orElse(0L);
        if (noted.isEmpty() || noted.get().seq() <= foundSeq) {
            return found.orElse(ChainLink.START);
        }
        warnings.accept(
                files.current() + ": the log had reached line " + noted.get().seq() + ", but those after line "
                        + foundSeq + " are gone. The chain goes on as if they were there, and an audit will miss them");
        return noted.get();
    }

    /** Whether nothing follows this link in the current file, so that the next line can. */
    static boolean canFollow(LogFiles files, ChainLink last) throws IOException {
        Tail tail = Tail.of(files.current());
        if (tail.lastLine().isEmpty() || !tail.rest().isEmpty()) {
            return tail.rest().isEmpty();
        }
        ChainLink end = requireLink(files.current(), tail);
        return end.equals(last) || end.seq() < last.seq();
    }

    /** Refuses a file that could not be a chained log, and changes nothing. */
    static void requireLog(LogFiles files) throws IOException {
        requireLog(files.current(), Tail.of(files.current()));
    }

    private static void requireLog(Path file, Tail tail) throws IOException {
        if (tail.lastLine().isPresent()) {
            requireLink(file, tail);
        } else if (!couldBeTorn(tail.rest())) {
            throw notALog(file);
        }
    }

    /** Changes nothing in a file that is not a chained log. */
    private static Optional<ChainLink> mend(LogFiles files, Optional<ChainLink> noted, Consumer<String> warnings)
            throws IOException {
        Path file = files.current();
        Tail tail = Tail.of(file);
        requireLog(file, tail);
        if (tail.rest().isEmpty()) {
            return lastLink(files, tail, noted);
        }
        Optional<ChainedLine> unended = link(tail.rest()).filter(ChainedLine::intact);
        if (unended.isPresent()) {
            append(file, "\n");
            return Optional.of(unended.get().link());
        }
        Optional<ChainLink> last = lastLink(files, tail, noted);
        // Nobody was answered from half a line. It is still personal data and evidence, so it is kept.
        Path torn = files.torn(last.map(ChainLink::seq).orElse(0L) + 1);
        append(torn, tail.rest() + "\n");
        PrivateFiles.syncFolderOf(torn);
        try (FileChannel log = FileChannel.open(file, WRITE)) {
            log.truncate(log.size() - tail.rest().length());
            log.force(false);
        }
        warnings.accept(file + ": the log ended in an unfinished line, which was moved to " + torn);
        return last;
    }

    /** After a power cut, some file systems give zeros for what had not reached the disk. */
    private static boolean couldBeTorn(String text) {
        return text.startsWith(ChainedLine.OPENING)
                || ChainedLine.OPENING.startsWith(text)
                || text.chars().allMatch(c -> c == 0);
    }

    private static Optional<ChainLink> lastLink(LogFiles files, Tail tail, Optional<ChainLink> noted)
            throws IOException {
        if (tail.lastLine().isPresent()) {
            return Optional.of(requireLink(files.current(), tail));
        }
        List<Path> rotated = files.rotated();
        if (rotated.isEmpty()) {
            return Optional.empty();
        }
        Path newest = rotated.get(rotated.size() - 1);
        if (newest.toString().endsWith(".gz")) {
            if (noted.isPresent()) {
                return noted;
            }
            throw new IOException(newest + ": the chain goes on from this file's last line. Unpack it first");
        }
        return Optional.of(requireLink(newest, Tail.of(newest)));
    }

    /** An edited line is chained to as it stands. Finding it is the audit's work, and no reason to stop deciding. */
    private static ChainLink requireLink(Path file, Tail tail) throws IOException {
        return tail.lastLine()
                .filter(line -> line.contains(ChainedLine.OPENING + LogFields.CURRENT_VERSION + ","))
                .flatMap(LogRecovery::link)
                .orElseThrow(() -> notALog(file))
                .link();
    }

    private static IOException notALog(Path file) {
        return new IOException(file + ": this is not a chained decision log of version " + LogFields.CURRENT_VERSION
                + ", or its last line is damaged, so nothing can be added to it. Give a new file");
    }

    private static Optional<ChainedLine> link(String line) {
        return ChainedLine.read(line.getBytes(ISO_8859_1), 0, line.length());
    }

    private static void append(Path file, String bytes) throws IOException {
        try (FileChannel channel = PrivateFiles.open(file, CREATE, APPEND)) {
            Channels.newOutputStream(channel).write(bytes.getBytes(ISO_8859_1));
            channel.force(false);
        }
    }

    /**
     * The end of a file, with one character for each byte.
     *
     * @param lastLine the last that has a line feed and is not blank
     * @param rest what follows the last line feed
     */
    private record Tail(Optional<String> lastLine, String rest) {
        private static final int FIRST_WINDOW_BYTES = 1 << 16;

        static Tail of(Path file) throws IOException {
            long size = Files.exists(file) ? Files.size(file) : 0;
            if (size == 0) {
                return new Tail(Optional.empty(), "");
            }
            for (long window = FIRST_WINDOW_BYTES; window <= 8L * ChainedLine.MOST_BYTES; window *= 4) {
                String text = textFrom(file, Math.max(0, size - window));
                int restStart = text.lastIndexOf('\n') + 1;
                String lines = text.substring(0, restStart).stripTrailing();
                int lineStart = lines.lastIndexOf('\n') + 1;
                if (lineStart > 0 || window >= size) {
                    return new Tail(
                            Optional.of(lines.substring(lineStart)).filter(line -> !line.isEmpty()),
                            text.substring(restStart));
                }
            }
            throw notALog(file);
        }

        private static String textFrom(Path file, long position) throws IOException {
            try (InputStream in = Files.newInputStream(file)) {
                in.skipNBytes(position);
                return new String(in.readAllBytes(), ISO_8859_1);
            }
        }
    }
}
