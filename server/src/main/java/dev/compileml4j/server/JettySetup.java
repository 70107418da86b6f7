package dev.compileml4j.server;

import io.javalin.config.JettyConfig;
import io.javalin.http.ContentType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The listener and its limits, as Jetty's settings. */
final class JettySetup {
    /** Beyond those that decide, so that health checks and refusals are answered when the server is full. */
    private static final int SPARE_THREADS = 32;

    /** Longer than the minute after which load balancers drop an idle connection, so that they are first to close. */
    private static final Duration IDLE_CONNECTION = Duration.ofSeconds(75);

    private static final int ACCEPT_QUEUE = 1024;

    private final GracefulHandler requestsInHand = new GracefulHandler();
    private final Listener listener;
    private final RequestLimits limits;
    private final Optional<SslContextFactory.Server> tls;

    JettySetup(Listener listener, RequestLimits limits) throws IOException {
        this.listener = listener;
        this.limits = limits;
        this.tls = listener.tls().isPresent() ? Optional.of(listener.tls().get().load()) : Optional.empty();
    }

    void applyTo(JettyConfig jetty) {
        QueuedThreadPool threads = new QueuedThreadPool(limits.requests() + SPARE_THREADS);
        threads.setName("http");
        jetty.threadPool = threads;
        jetty.modifyServer(server -> {
            server.insertHandler(requestsInHand);
            server.addBean(new NetworkConnectionLimit(limits.connections(), server));
            server.setErrorHandler(JettySetup::answerError);
        });
        jetty.addConnector(this::connector);
    }

    private Connector connector(Server server, HttpConfiguration http) {
        http.setSendServerVersion(false);
        http.setIdleTimeout(limits.time().toMillis());
        // Jetty would match the Host header to the certificate, and so refuse a health check that calls by address.
        http.addCustomizer(new SecureRequestCustomizer(false));
        ServerConnector connector = new ServerConnector(server, tls.orElse(null), new HttpConnectionFactory(http));
        connector.setHost(listener.address().getHostAddress());
        connector.setPort(listener.port());
        connector.setAcceptQueueSize(ACCEPT_QUEUE);
        connector.setIdleTimeout(IDLE_CONNECTION.toMillis());
        connector.setShutdownIdleTimeout(limits.time().toMillis());
        return connector;
    }

    /**
     * Takes no more requests, and waits for those in hand. Jetty's own graceful stop would also wait for idle connections.
     *
     * @return whether they all finished in time
     */
    boolean drain(Server server) {
        CompletableFuture<Void> finished = requestsInHand.shutdown();
        CompletableFuture<?> unused = server.getConnectors()[0].shutdown();
        // A request may take the time limit to arrive, again for its turn, and again for the disk.
        return finished.thenApply(none -> true)
                .completeOnTimeout(false, limits.time().multipliedBy(3).toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    /** What Jetty refuses before any route, such as a broken header or a request during shutdown, is JSON too. */
    private static boolean answerError(Request request, Response response, Callback callback) {
        HttpStatus status = HttpStatus.forStatus(response.getStatus());
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, ContentType.JSON);
        String cause = status == HttpStatus.SERVICE_UNAVAILABLE
                ? "the server is stopping"
                : status.getMessage().toLowerCase(Locale.ROOT);
        Content.Sink.write(response, true, new RefusedRequest(status, cause).body(), callback);
        return true;
    }
}
