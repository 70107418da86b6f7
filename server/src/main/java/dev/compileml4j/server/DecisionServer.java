package dev.compileml4j.server;

import dev.compileml4j.runtime.log.ChainLink;
import dev.compileml4j.runtime.log.LogWriter;
import io.javalin.Javalin;
import io.javalin.util.JavalinException;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A running server: its models, its log and its routes. Closing it finishes the requests in hand. */
public final class DecisionServer implements Closeable {
    private static final long WATCH_MILLISECONDS = 500;

    private final ServerSettings settings;
    private final ServerEvents events;
    private final ModelSlots models;
    private final LogWriter log;
    private final ServerMetrics metrics;
    private final JettySetup jetty;
    private final Javalin http;
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
    private boolean copiesAreWhole = true;

    private DecisionServer(
            ServerSettings settings, ServerEvents events, ModelSlots models, JettySetup jetty, LogWriter log)
            throws IOException {
        this.settings = settings;
        this.events = events;
        this.models = models;
        this.jetty = jetty;
        this.log = log;
        this.metrics = new ServerMetrics(models, log);
        ServerRoutes routes = new ServerRoutes(
                settings,
                models,
                new LoggingDecider(
                        log, models, metrics, events, settings.limits().time()),
                metrics,
                new OpenApiDocument(settings),
                events);
        this.http = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.startupWatcherEnabled = false;
            jetty.applyTo(config.jetty);
            routes.applyTo(config);
        });
    }

    /** Returns once the server listens. A model that is unsound or unapproved is refused before any file is made. */
    public static DecisionServer start(ServerSettings settings, ServerEvents events) throws IOException {
        ModelSlots models = new ModelSlots(settings);
        JettySetup jetty = new JettySetup(settings.listener(), settings.limits());
        LogWriter log = LogWriter.open(settings.log(), settings.rotateBytes(), events::warning);
        try {
            DecisionServer server = new DecisionServer(settings, events, models, jetty, log);
            server.listen();
            return server;
        } catch (IOException | RuntimeException e) {
            log.close();
            throw e;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A refresh reports its own failures.
    private void listen() throws IOException {
        for (ModelSlot slot : models.all()) {
            keep(slot.model());
        }
        try {
            http.start();
        } catch (JavalinException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new IOException("cannot listen on " + settings.listener() + ": " + cause.getMessage(), e);
        }
        watcher.scheduleWithFixedDelay(this::refresh, WATCH_MILLISECONDS, WATCH_MILLISECONDS, TimeUnit.MILLISECONDS);
        for (ModelSlot slot : models.all()) {
            events.note(slot.model().title() + ": " + slot.model().artifact().hash());
        }
        events.note("Logging to " + settings.log() + lastLine(", after "));
        if (settings.listener().tls().isEmpty()
                && !settings.listener().address().isLoopbackAddress()) {
            events.warning("without TLS, the token and the records cross the network as they are");
        }
    }

    private void keep(ServedModel model) throws IOException {
        copyBesideLog(model);
        metrics.introduce(model);
    }

    private void copyBesideLog(ServedModel model) throws IOException {
        log.keep(model.artifact().hash(), model.artifact()::toJson);
        if (model.signatures().isPresent()) {
            log.keepSignatures(model.artifact().hash(), model.signatures().get());
        }
    }

    /** Looks at each model's file, and at the log's copy of it, which someone may have archived. */
    synchronized void refresh() {
        boolean copied = true;
        for (ModelSlot slot : models.all()) {
            try {
                copyBesideLog(slot.model());
            } catch (IOException e) {
                if (copiesAreWhole) {
                    events.warning(
                            "the log's copy of an artifact is gone, and cannot be made again: " + e.getMessage());
                }
                copied = false;
            }
            slot.refresh(this::keep, events);
        }
        copiesAreWhole = copied;
    }

    /** Where it listens, such as {@code http://127.0.0.1:8080}. */
    public String url() {
        return settings.listener().url(http.port());
    }

    private String lastLine(String lead) {
        ChainLink last = log.last();
        return last.seq() == 0 ? "" : lead + "line " + last.seq() + ", whose hash is " + last.hash();
    }

    @Override
    public void close() throws IOException {
        watcher.shutdown();
        try {
            if (!jetty.drain(http.jettyServer().server())) {
                events.warning("some requests were cut off, because they did not finish in time");
            }
            http.stop();
        } finally {
            log.close();
        }
        events.note("Stopped" + lastLine(". The log ends at "));
    }
}
