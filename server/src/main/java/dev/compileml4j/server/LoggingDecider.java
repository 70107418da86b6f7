package dev.compileml4j.server;

import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Fault;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.RowException;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.log.ChainLink;
import dev.compileml4j.runtime.log.LogEntry;
import dev.compileml4j.runtime.log.LogFields;
import dev.compileml4j.runtime.log.LogWriter;
import dev.compileml4j.runtime.log.PendingLine;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/** The one way from records to an answer, for every protocol: decide them all, and have them on disk. */
final class LoggingDecider {
    static final String SEQ_HEADER = "Decision-Log-Seq";
    static final String HASH_HEADER = "Decision-Log-Hash";

    /** Records after this many faults are only counted. */
    private static final int MOST_FAULTS = 1000;

    /** How long a failed write keeps the server unready. An unready server gets no request that could show a recovery. */
    private static final long UNREADY_NANOS = Duration.ofSeconds(5).toNanos();

    /** A decision, with its payload as the log has it. */
    record Decided(GivenRecord given, Row row, Decision decision, String payload) {}

    private final LogWriter log;
    private final ModelSlots models;
    private final ServerMetrics metrics;
    private final ServerEvents events;
    private final Duration diskTime;
    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile long failedNanos;

    LoggingDecider(LogWriter log, ModelSlots models, ServerMetrics metrics, ServerEvents events, Duration diskTime) {
        this.log = log;
        this.models = models;
        this.metrics = metrics;
        this.events = events;
        this.diskTime = diskTime;
    }

    boolean isReady() {
        return !failing.get() || System.nanoTime() - failedNanos > UNREADY_NANOS;
    }

    /** Gives a decision for each record, or refuses them all. The answer's headers get the last one's link. */
    List<Decided> decide(ModelSlot slot, ServedModel model, List<GivenRecord> records, Context context) {
        if (records.isEmpty()) {
            return List.of();
        }
        Instant now = Instant.now();
        List<Decided> answers = decideAll(model, records, slot.recent());
        Optional<ServedModel> challenger = models.challengerOf(slot);
        List<Decided> shadows =
                challenger.map(shadow -> decideInShadow(shadow, answers)).orElse(List.of());
        List<PendingLine> lines = new ArrayList<>();
        try {
            answers.forEach(answer -> lines.add(line(model, answer, now)));
            challenger.ifPresent(shadow -> shadows.forEach(decided -> lines.add(line(shadow, decided, now))));
        } catch (IllegalArgumentException tooLong) {
            throw new RefusedRequest(HttpStatus.CONTENT_TOO_LARGE, String.valueOf(tooLong.getMessage()));
        }
        ChainLink link = write(lines).get(answers.size() - 1);
        context.header(SEQ_HEADER, Long.toString(link.seq())).header(HASH_HEADER, link.hash());
        answers.forEach(answer -> metrics.count(model, answer.decision().score()));
        challenger.ifPresent(shadow -> {
            shadows.forEach(decided -> metrics.count(shadow, decided.decision().score()));
            metrics.countRefused(shadow, answers.size() - shadows.size());
        });
        return answers;
    }

    private List<Decided> decideAll(ServedModel model, List<GivenRecord> records, RecentRecords recent) {
        List<Decided> answers = new ArrayList<>(records.size());
        List<Json> faults = new ArrayList<>();
        String firstCause = "";
        for (int index = 0; index < records.size(); index++) {
            GivenRecord given = records.get(index);
            try {
                Row row = Row.fromJson(given.json());
                recent.add(row);
                answers.add(decideOne(model, given, row));
            } catch (RowException refused) {
                firstCause = faults.isEmpty() ? refused.faults().get(0).message() : firstCause;
                if (faults.size() < MOST_FAULTS) {
                    for (Fault fault : refused.faults()) {
                        faults.add(json(index, fault));
                    }
                }
            }
        }
        int refused = records.size() - answers.size();
        if (refused > 0) {
            metrics.countRefused(model, refused);
            String which = records.size() == 1
                    ? "the record cannot be decided"
                    : refused + " of the " + records.size() + " records cannot be decided, so none was";
            throw new RefusedRequest(
                    HttpStatus.UNPROCESSABLE_CONTENT,
                    which + (faults.size() == 1 ? ": " : ". The first fault: ") + firstCause,
                    Json.object().with("faults", new Json.Array(faults)));
        }
        return answers;
    }

    private static Json json(int index, Fault fault) {
        return Json.object()
                .with("index", index)
                .with("field", fault.field())
                .with("code", fault.code().name().toLowerCase(Locale.ROOT))
                .with("message", fault.message());
    }

    /** A record that the challenger cannot decide is no concern of the caller's. */
    private static List<Decided> decideInShadow(ServedModel challenger, List<Decided> answers) {
        List<Decided> shadows = new ArrayList<>(answers.size());
        for (Decided answer : answers) {
            try {
                shadows.add(decideOne(challenger, answer.given(), answer.row()));
            } catch (RowException refused) {
                // The metrics count it, by the line that is missing here.
            }
        }
        return shadows;
    }

    private static Decided decideOne(ServedModel model, GivenRecord given, Row row) {
        Decision decision = model.decider().decide(row);
        return new Decided(given, row, decision, model.payload(decision));
    }

    private static PendingLine line(ServedModel model, Decided decided, Instant time) {
        GivenRecord given = decided.given();
        Json.Obj notes = given.notes().with(LogFields.MODEL, model.name());
        return new LogEntry(
                        given.id(),
                        time,
                        model.artifact().hash(),
                        model.role() == ServedModel.Role.SHADOW ? notes.with(LogFields.SHADOW, true) : notes,
                        LogFields.RECORD,
                        given.json(),
                        decided.payload())
                .prepare();
    }

    private List<ChainLink> write(List<PendingLine> lines) {
        CompletableFuture<List<ChainLink>> written = log.append(lines);
        try {
            List<ChainLink> links = written.get(diskTime.toNanos(), TimeUnit.NANOSECONDS);
            if (failing.get() && failing.getAndSet(false)) {
                events.note("The log is being written again");
            }
            return links;
        } catch (ExecutionException e) {
            throw unwritten(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
        } catch (TimeoutException e) {
            written.cancel(false);
            throw unwritten(log.files().current() + ": the disk took more than " + diskTime.toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RefusedRequest(HttpStatus.SERVICE_UNAVAILABLE, "the server is stopping");
        }
    }

    /** The operator is told the cause, once. The caller is not told of our files. */
    private RefusedRequest unwritten(String cause) {
        failedNanos = System.nanoTime();
        metrics.countLogFailure();
        if (!failing.getAndSet(true)) {
            events.warning(cause + ". Requests fail until the log can be written");
        }
        return new RefusedRequest(
                HttpStatus.SERVICE_UNAVAILABLE, "the decision could not be logged, so it is withheld. Try again");
    }
}
