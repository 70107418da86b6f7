package dev.compileml4j.server;

import static dev.compileml4j.server.TestServer.RECORD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class ServerLimitsTest extends WithServer {
    private static final String TOKEN = "0123456789abcdef";

    @Test
    void aBodyPastItsLimitIsRefusedUnread() throws Exception {
        it.limits = new RequestLimits(1000, 3, 8, Duration.ofMinutes(1));
        it.start();

        it.post("/decide", "%-1000s".formatted(RECORD)).ok();
        try (Socket stated = it.begin("POST /decide HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1001\r\n\r\n");
                Socket endless =
                        it.begin("POST /decide HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
                                + "fffff\r\n" + " ".repeat(1001))) {
            assertThat(TestServer.status(stated)).isEqualTo("413");
            assertThat(TestServer.status(endless)).isEqualTo("413");
        }
        it.post("/decide", Collections.nCopies(3, RECORD)).ok();
        assertThat(it.post("/decide", Collections.nCopies(4, RECORD)).error(413))
                .contains("up to 3 records");
    }

    @Test
    void aBodyThatStallsOrTricklesIsCutOff() throws Exception {
        it.limits = new RequestLimits(100_000, 3, 8, Duration.ofMillis(200));
        it.start();

        try (Socket stalled = it.awaitingBody(10)) {
            assertThat(TestServer.status(stalled)).isEqualTo("408");
        }
        try (Socket trickle = it.awaitingBody(100_000)) {
            for (int sent = 0; sent < 2000 && trickle.getInputStream().available() == 0; sent++) {
                trickle.getOutputStream().write(' ');
                Thread.sleep(50);
            }
            assertThat(trickle.getInputStream().available()).isPositive();
            assertThat(TestServer.status(trickle)).isEqualTo("408");
        }
    }

    @Test
    void aFullServerRefusesAndStaysHealthy() throws Exception {
        it.limits = new RequestLimits(1000, 3, 1, Duration.ofMinutes(1));
        it.start();

        try (Socket held = it.awaitingBody(RECORD.length())) {
            TestServer.Answer refused = it.post("/decide", RECORD);
            assertThat(refused.error(503)).contains("limit of 1");
            assertThat(refused.response().headers().firstValue("Retry-After")).isPresent();
            it.get("/v2/health/ready").ok();
            held.getOutputStream().write(RECORD.getBytes(UTF_8));
            assertThat(TestServer.status(held)).isEqualTo("200");
        }
        it.post("/decide", RECORD).ok();
    }

    @Test
    void shutdownFinishesARequestInHand() throws Exception {
        it.start();
        ExecutorService stopper = Executors.newSingleThreadExecutor();
        int port = URI.create(it.server.url()).getPort();

        try (Socket held = it.awaitingBody(RECORD.length())) {
            Future<?> stopped = stopper.submit(() -> {
                it.close();
                return null;
            });
            while (accepts(port)) {
                Thread.sleep(10);
            }
            // Longer than the second after which Jetty would drop a silent connection during a shutdown.
            Thread.sleep(1300);
            held.getOutputStream().write(RECORD.getBytes(UTF_8));
            assertThat(TestServer.status(held)).isEqualTo("200");
            stopped.get();
        }
        stopper.shutdown();
        assertThat(it.lines()).hasSize(1);
        assertThat(it.warnings).isEmpty();
    }

    private static boolean accepts(int port) {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }

    @Test
    void withoutItsLogARequestFailsAndTheServerIsUnready() throws Exception {
        it.rotateBytes = 1;
        it.start();
        it.post("/decide", RECORD).ok();
        Path inTheWay = Files.createDirectory(folder.resolve("log.jsonl.000000000001"));

        TestServer.Answer refused = it.post("/decide", RECORD);

        assertThat(it.get("/v2/health/ready").status()).isEqualTo(503);
        assertThat(refused.error(503)).contains("could not be logged").doesNotContain("log.jsonl");
        assertThat(refused.json()).hasSize(1);
        it.get("/v2/health/live").ok();
        Files.delete(inTheWay);
        it.post("/decide", RECORD).ok();
        it.get("/v2/health/ready").ok();
        assertThat(it.lines()).hasSize(2);
        assertThat(it.metric("log_failures_total")).isEqualTo(1);
    }

    @Test
    void aTokenGuardsAllButHealth() throws Exception {
        it.token = Optional.of(TOKEN);
        it.start();

        for (String wrong : List.of(
                "", "Bearer", TOKEN, "Bearer " + TOKEN + "0", "Bearer " + TOKEN.substring(1), "Basic " + TOKEN)) {
            it.post("/decide", RECORD, "Authorization", wrong).error(401);
        }
        for (String path : List.of("/decide/loans", "/decide/none", "/v2/models/loans/infer")) {
            it.post(path, RECORD).error(401);
        }
        for (String path : List.of("/metrics", "/openapi.json", "/v2", "/v2/models/loans", "/v2/models/loans/ready")) {
            it.get(path).error(401);
        }
        assertThat(it.log).isEmptyFile();
        it.get("/v2/health/ready").ok();
        it.post("/decide", RECORD, "Authorization", "bearer " + TOKEN).ok();
    }

    @Test
    void withoutATokenNoWebPageIsAnswered() throws Exception {
        it.start();

        it.post("/decide", RECORD, "Origin", "https://page.example").error(403);
        for (String host : List.of("page.example", "localhost.page.example", "127.0.0.1.page.example:80")) {
            try (Socket rebound = it.begin("GET /metrics HTTP/1.1\r\nHost: " + host + "\r\n\r\n")) {
                assertThat(TestServer.status(rebound)).isEqualTo("403");
            }
        }
        assertThat(it.log).isEmptyFile();
    }

    @Test
    void anAddressBeyondLoopbackNeedsAStrongToken() throws IOException {
        InetAddress any = InetAddress.getByAddress(new byte[4]);

        assertThatThrownBy(() -> new Listener(any, 0, Optional.empty(), Optional.empty()))
                .hasMessageContaining("needs a token");
        assertThatThrownBy(() -> new Listener(any, 0, Optional.of(""), Optional.empty()))
                .hasMessageContaining("at least 16");
        assertThat(new Listener(any, 0, Optional.of(TOKEN), Optional.empty()).toString())
                .doesNotContain(TOKEN);
    }

    @Test
    void aPortThatIsTakenIsNamedAndTheLogIsGivenUp() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            it.port = taken.getLocalPort();
            assertThatThrownBy(it::start).hasMessageContainingAll("cannot listen on", ":" + it.port, "in use");
        }
        it.port = 0;
        it.start();
    }
}
