package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.LiteralLog;
import dev.compileml4j.testkit.Prerequisite;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Whatever befalls a loaded server, each decision that it answered is in its log, and replays. */
@Timeout(600)
@EnabledOnOs(OS.LINUX)
class ServeDurabilityIT {
    private static final Path STORED = Repository.fixture("compatibility/policy");
    private static final List<String> ARTIFACTS = List.of("decision.json", "best.json", "cutoff.json");
    private static final int CALLERS = 12;
    private static final int HEAP_MEGABYTES = 256;

    @TempDir
    Path folder;

    private Path model;
    private final Map<String, Callers.Given> answered = new HashMap<>();

    @BeforeEach
    void deploy() throws IOException {
        model = Files.copy(STORED.resolve(ARTIFACTS.get(0)), folder.resolve("loans.json"));
    }

    @Test
    void throughSwapsRotationsKillsAndAShutdown() throws Exception {
        Path log = folder.resolve("log.jsonl");
        Object[] arguments = {model, "--log", log, "--rotate-bytes", 200_000, "--shadow", STORED.resolve("best.json")};
        Random random = new Random(1);
        for (int life = 1; life <= 4; life++) {
            try (ServerProcess server = ServerProcess.start(folder, HEAP_MEGABYTES, arguments)) {
                Callers callers = new Callers(server.url(), CALLERS);
                try (callers) {
                    callers.awaitAnswers(100);
                    assertThat(Run.failing(1, "serve", model, "--log", log, "--port", 0))
                            .contains("another writer");
                    swapUnderLoad(STORED.resolve(ARTIFACTS.get(life % ARTIFACTS.size())), callers, server);
                    callers.awaitAnswers(100 + random.nextInt(100));
                    assertThat(callers.refused).isEmpty();
                    assertThat(callers.broken).hasValue(0);
                    if (life < 4) {
                        server.kill();
                    } else {
                        assertThat(server.stop())
                                .contains("Stopped. The log ends at line")
                                .doesNotContain("cut off");
                    }
                }
                answered.putAll(callers.answered);
                if (life == 4) {
                    assertThat(servedIds(log).stream().filter(callers.refused::contains))
                            .isEmpty();
                }
            }
        }
        assertLoggedAndReplayed(log);
        assertThat(LiteralLog.read(log).stream()
                        .map(line -> line.get("artifact_hash"))
                        .distinct())
                .hasSize(3);
    }

    /** Writes over the file in place, and lets the server see it half written. */
    private void swapUnderLoad(Path next, Callers callers, ServerProcess server) throws Exception {
        byte[] document = Files.readAllBytes(next);
        Files.write(model, Arrays.copyOf(document, document.length / 2));
        while (!Files.readString(server.errors()).contains("stays in service")) {
            callers.awaitAnswers(1);
        }
        Files.write(model, document);
        String hash = Artifact.load(next).hash();
        callers.await(() -> callers.artifacts.contains(hash));
    }

    @Test
    void throughAFullDisk() throws Exception {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        Path log = disk.resolve("log.jsonl");
        Prerequisite.require(
                succeeds("mount", "-t", "tmpfs", "-o", "size=1m", "none", disk), "the right to mount a tmpfs");
        try {
            for (int megabytes : new int[] {2, 3}) {
                try (ServerProcess server = ServerProcess.start(folder, HEAP_MEGABYTES, model, "--log", log)) {
                    Callers callers = new Callers(server.url(), CALLERS);
                    try (callers) {
                        callers.await(() -> callers.refused.size() > 100);
                        assertThat(succeeds("mount", "-o", "remount,size=" + megabytes + "m", disk))
                                .isTrue();
                        callers.awaitAnswers(100);
                        int refused = callers.refused.size();
                        callers.await(() -> callers.refused.size() > refused + 300);
                    }
                    server.kill();
                    answered.putAll(callers.answered);
                    assertThat(callers.broken).hasValue(0);
                    assertThat(server.errors()).content().contains("No space left on device", "being written again");
                }
                assertThat(servedIds(log)).containsExactlyInAnyOrderElementsOf(answered.keySet());
            }
            assertLoggedAndReplayed(log);
        } finally {
            assertThat(succeeds("umount", disk)).isTrue();
        }
    }

    @Test
    void theLargestRequestsAllAtOnceFitTheStatedHeap() throws Exception {
        Random random = new Random(2);
        String padding = "{\"note\":\"" + "x".repeat(850) + "\",";
        String body = Stream.generate(() -> padding + Callers.applicant(random).substring(1))
                .limit(1000)
                .collect(Collectors.joining(",", "[", "]"));
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        Path log = folder.resolve("log.jsonl");
        try (ServerProcess server = ServerProcess.start(folder, 512, model, "--log", log, "--timeout-ms", 300_000)) {
            // Most have one bad record. They are parsed and decided like the rest, but spare the disk.
            byte[] good = body.getBytes(UTF_8);
            byte[] bad = body.replaceFirst("savings", "saving").getBytes(UTF_8);
            List<CompletableFuture<HttpResponse<Void>>> calls = IntStream.range(0, 256)
                    .mapToObj(call -> HttpRequest.newBuilder(server.url().resolve("/decide"))
                            .POST(HttpRequest.BodyPublishers.ofByteArray(call < 16 ? good : bad))
                            .build())
                    .map(request -> client.sendAsync(request, HttpResponse.BodyHandlers.discarding()))
                    .toList();

            for (int call = 0; call < calls.size(); call++) {
                assertThat(calls.get(call).join().statusCode()).isEqualTo(call < 16 ? 200 : 422);
            }
            assertThat(server.stop()).doesNotContain("warning");
        }
    }

    private void assertLoggedAndReplayed(Path log) throws IOException {
        List<JsonNode> lines = LiteralLog.read(log);
        Map<String, Callers.Given> logged = lines.stream()
                .filter(line -> !line.has("shadow"))
                .collect(Collectors.toMap(
                        line -> line.get("id").asText(),
                        line -> new Callers.Given(
                                line.get("record"),
                                line.get("decision"),
                                line.get("hash").asText())));
        assertThat(answered)
                .isNotEmpty()
                .allSatisfy((id, given) -> assertThat(logged.get(id)).isEqualTo(given));
        JsonNode audit =
                TestJson.parse(Run.succeeding("audit", "--decisions", log).out());
        assertThat(audit.get("replayed").asInt()).isEqualTo(lines.size());
    }

    private static List<String> servedIds(Path log) throws IOException {
        return LiteralLog.read(log).stream()
                .filter(line -> !line.has("shadow"))
                .map(line -> line.get("id").asText())
                .toList();
    }

    private static boolean succeeds(Object... command) throws IOException, InterruptedException {
        return new ProcessBuilder(Stream.of(command).map(String::valueOf).toList())
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }
}
