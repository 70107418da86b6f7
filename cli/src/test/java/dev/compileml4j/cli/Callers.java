package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** Threads that ask a server for decisions on random applicants without pause, and remember every answer. */
final class Callers implements AutoCloseable {
    /** A decision that was given, and the hash that came with it. */
    record Given(JsonNode record, JsonNode decision, String lineHash) {}

    final Map<String, Given> answered = new ConcurrentHashMap<>();
    final Set<String> refused = ConcurrentHashMap.newKeySet();
    final Set<String> artifacts = ConcurrentHashMap.newKeySet();

    /** Requests that got no answer at all. */
    final AtomicInteger broken = new AtomicInteger();

    private static final AtomicLong IDS = new AtomicLong();

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> running = new ArrayList<>();
    private volatile boolean stopping;

    Callers(URI server, int count) {
        for (int caller = 0; caller < count; caller++) {
            Random random = new Random(caller);
            running.add(threads.submit(() -> {
                while (!stopping) {
                    call(server, random);
                }
                return null;
            }));
        }
    }

    /** For the artifacts of {@code fixtures/compatibility/policy}. */
    static String applicant(Random random) {
        return String.format(
                Locale.ROOT,
                "{\"savings\":%d,\"inquiries\":%d,\"late_30\":%d,\"late_90\":%d,\"never_late_pct\":%.2f,"
                        + "\"file_months\":%d,\"income\":%s,\"housing\":\"%s\",\"age\":%d}",
                random.nextInt(12_000),
                random.nextInt(6),
                random.nextInt(4),
                random.nextInt(3),
                50 + 50 * random.nextDouble(),
                random.nextInt(10) == 0 ? -9 : random.nextInt(200),
                random.nextInt(10) == 0 ? null : random.nextInt(100_000),
                List.of("own", "rent", "family", "château").get(random.nextInt(4)),
                18 + random.nextInt(60));
    }

    private void call(URI server, Random random) throws InterruptedException {
        String id = "R" + IDS.incrementAndGet();
        String record = applicant(random);
        HttpRequest request = HttpRequest.newBuilder(server.resolve("/decide"))
                .POST(HttpRequest.BodyPublishers.ofString("{\"id\":\"" + id + "\",\"record\":" + record + "}"))
                .build();
        try {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() == 200) {
                JsonNode decision = ((ObjectNode) TestJson.parse(response.body())).without("id");
                String lineHash =
                        response.headers().firstValue("Decision-Log-Hash").orElseThrow();
                answered.put(id, new Given(TestJson.parse(record), decision, lineHash));
                artifacts.add(decision.get("artifact_hash").asText());
            } else {
                assertThat(response.statusCode()).as(response.body()).isEqualTo(503);
                refused.add(id);
            }
        } catch (IOException e) {
            broken.incrementAndGet();
            Thread.sleep(20);
        }
    }

    /** Waits until the condition holds. The test's own timeout ends a wait in vain. */
    void await(BooleanSupplier condition) throws InterruptedException, ExecutionException {
        while (!condition.getAsBoolean()) {
            for (Future<?> caller : running) {
                if (caller.isDone()) {
                    caller.get();
                }
            }
            Thread.sleep(5);
        }
    }

    void awaitAnswers(int more) throws InterruptedException, ExecutionException {
        int wanted = answered.size() + more;
        await(() -> answered.size() >= wanted);
    }

    @Override
    public void close() throws InterruptedException, ExecutionException {
        stopping = true;
        threads.shutdown();
        for (Future<?> caller : running) {
            caller.get();
        }
    }
}
