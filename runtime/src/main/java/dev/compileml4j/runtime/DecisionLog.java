package dev.compileml4j.runtime;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.log.ChainLink;
import dev.compileml4j.runtime.log.LogEntry;
import dev.compileml4j.runtime.log.LogFields;
import dev.compileml4j.runtime.log.LogWriter;
import dev.compileml4j.runtime.log.PendingLine;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * Decides records, and has each decision on disk before it gives it. A line holds all that is needed to decide again,
 * and is chained to the line before. Open a log once and share it: threads that call together share one sync.
 *
 * <pre>{@code
 * try (DecisionLog log = DecisionLog.open(Path.of("decision-log.jsonl"))) {
 *     Decision decision = log.decide(decider, "A-1017", row).decision();
 * }
 * }</pre>
 */
public final class DecisionLog implements Closeable {
    private final LogWriter writer;

    private DecisionLog(LogWriter writer) {
        this.writer = writer;
    }

    /**
     * Creates a log that is private to its owner, or goes on with an existing one. It rotates at 1 GiB. A torn or
     * lost line is told to the {@link System.Logger} of this class.
     *
     * @throws IOException if the file is not a chained log, or has another writer
     */
    public static DecisionLog open(Path file) throws IOException {
        return open(file, LogWriter.DEFAULT_ROTATE_BYTES);
    }

    /** Like {@link #open(Path)}, for a log that goes on in a new file whenever the current one has this size. */
    public static DecisionLog open(Path file, long rotateBytes) throws IOException {
        return new DecisionLog(LogWriter.open(
                file,
                rotateBytes,
                warning -> System.getLogger(DecisionLog.class.getName()).log(System.Logger.Level.WARNING, warning)));
    }

    /**
     * Decides a record and logs it. One log may serve several deciders, and keeps a copy of each one's artifact.
     *
     * @param id the caller's name for the request, such as an application number
     * @throws RowException if the record cannot be decided, or could not be read back. Nothing is logged
     * @throws IOException if the log cannot be written. The decision is withheld, and a later call may succeed
     */
    public LoggedDecision decide(Decider decider, String id, Row row) throws IOException {
        Decision decision = decider.decide(row);
        PendingLine line = line(decider, Json.of(id), row.toJson(), decision);
        writer.keep(decision.artifactHash(), decider.artifact()::toJson);
        ChainLink link = writer.appendAndWait(List.of(line)).get(0);
        return new LoggedDecision(decision, link.seq(), link.hash());
    }

    private static PendingLine line(Decider decider, Json id, String record, Decision decision) {
        int ownTopK = ((SealedArtifact) decider.artifact()).content().topK();
        Json.Obj notes =
                decider.topK() == ownTopK ? Json.object() : Json.object().with(LogFields.TOP_K, decider.topK());
        try {
            // What the audit could not read is refused now, and not found years later.
            JsonReader.read("[" + JsonWriter.compact(id) + "," + record + "]");
            return new LogEntry(
                            id,
                            Instant.now(),
                            decision.artifactHash(),
                            notes,
                            LogFields.RECORD,
                            record,
                            decision.toJson())
                    .prepare();
        } catch (JsonException | IllegalArgumentException e) {
            throw new RowException("the request cannot be logged: " + e.getMessage());
        }
    }

    /** Waits for the lines that are being written. */
    @Override
    public void close() throws IOException {
        writer.close();
    }
}
