package dev.compileml4j.scoring.output;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.log.ChainLink;
import dev.compileml4j.runtime.log.LogWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The decision log of one run. Lines are held back until their decisions are about to be delivered, so a run that is
 * refused before then adds nothing. For one thread.
 */
public final class ScoreLog implements Closeable {
    private final Path file;
    private final Artifact artifact;
    private final Consumer<String> warnings;
    private final Optional<String> signatures;
    private final LogSpool held;
    private @Nullable LogWriter writer;
    private long lines;

    /**
     * Claims a log that exists, so that one which cannot be added to is refused before the work starts. A new one is
     * created with its first line.
     *
     * @param signatures the envelope that approved the artifact, to be kept with it
     * @param warnings is told of a torn or lost line
     */
    public ScoreLog(Path file, Artifact artifact, Optional<String> signatures, Consumer<String> warnings)
            throws IOException {
        this.file = file;
        this.artifact = artifact;
        this.signatures = signatures;
        this.warnings = warnings;
        if (Files.exists(file) || !Files.isWritable(folderOf(file))) {
            writer = open();
        }
        held = new LogSpool(folderOf(writer == null ? file : writer.files().current()));
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
    }

    private LogWriter open() throws IOException {
        return LogWriter.open(file, LogWriter.DEFAULT_ROTATE_BYTES, warnings);
    }

    void hold(List<LogLine> more) {
        try {
            held.add(more);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    new IOException(file + ": the lines cannot be held beside the log: " + e.getMessage(), e));
        }
    }

    /** Returns once every line that was held is on disk. */
    void commit() {
        try {
            held.drainTo(this::append);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void append(List<LogLine> batch) throws IOException {
        if (writer == null) {
            writer = open();
        }
        writer.keep(artifact.hash(), artifact::toJson);
        if (signatures.isPresent()) {
            writer.keepSignatures(artifact.hash(), signatures.get());
        }
        Instant now = Instant.now();
        writer.appendAndWait(
                batch.stream().map(line -> line.prepare(artifact.hash(), now)).toList());
        lines += batch.size();
    }

    /** The lines that this run has added. */
    public long lines() {
        return lines;
    }

    /** The last of them. */
    public Optional<ChainLink> last() {
        return lines == 0 || writer == null ? Optional.empty() : Optional.of(writer.last());
    }

    /** Drops the lines that were not committed. */
    @Override
    public void close() throws IOException {
        try {
            held.close();
        } finally {
            if (writer != null) {
                writer.close();
            }
        }
    }
}
