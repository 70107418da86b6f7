package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.Approval;
import dev.compileml4j.testkit.LiteralLog;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server on a free port of loopback, on copies of stored artifacts, and a client for it. */
final class TestServer implements AutoCloseable {
    static final Path STORED = Repository.fixture("compatibility/policy");

    /** The first applicant of the stored table. */
    static final String RECORD = "{\"savings\":6500,\"inquiries\":5,\"late_30\":0,\"late_90\":1,\"never_late_pct\":88,"
            + "\"file_months\":56,\"income\":null,\"housing\":\"own\",\"age\":27}";

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(HttpResponse<String> response) {
        int status() {
            return response.statusCode();
        }

        JsonNode json() {
            assertThat(response.headers().firstValue("Content-Type")).hasValue("application/json");
            return TestJson.parse(response.body());
        }

        JsonNode ok() {
            assertThat(status()).as(response.body()).isEqualTo(200);
            return json();
        }

        String error(int expectedStatus) {
            assertThat(status()).as(response.body()).isEqualTo(expectedStatus);
            return json().get("error").asText();
        }
    }

    final Path model;
    final Path log;
    final List<String> warnings = new CopyOnWriteArrayList<>();
    final List<ServerSettings.NamedFile> models = new ArrayList<>();
    Optional<Path> shadow = Optional.empty();
    Optional<String> token = Optional.empty();
    Optional<TlsFiles> tls = Optional.empty();
    Approval approval = Approval.none();
    RequestLimits limits = RequestLimits.DEFAULTS;
    long rotateBytes = Long.MAX_VALUE;
    boolean contributions;
    int port;
    DecisionServer server;

    TestServer(Path folder) throws IOException {
        model = Files.copy(STORED.resolve("decision.json"), folder.resolve("loans.json"));
        log = folder.resolve("log.jsonl");
        models.add(new ServerSettings.NamedFile("loans", model));
    }

    void start() throws IOException {
        Listener listener = new Listener(InetAddress.getLoopbackAddress(), port, token, tls);
        server = DecisionServer.start(
                new ServerSettings(models, shadow, approval, log, rotateBytes, contributions, listener, limits, "1"),
                new ServerEvents() {
                    @Override
                    public void note(String message) {}

                    @Override
                    public void warning(String message) {
                        warnings.add(message);
                    }
                });
    }

    /** The stored applicants, as records of numbers, labels and nulls. */
    static List<ObjectNode> applicants() throws IOException {
        List<String> lines = Files.readAllLines(STORED.resolve("applicants.csv"));
        String[] names = lines.get(0).split(",", -1);
        List<ObjectNode> records = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            ObjectNode record = (ObjectNode) TestJson.parse("{}");
            String[] cells = line.split(",", -1);
            for (int at = 0; at < names.length; at++) {
                String cell = cells[at];
                record.set(
                        names[at],
                        TestJson.parse(cell.isEmpty() ? "null" : cell.matches("-?[0-9.]+") ? cell : '"' + cell + '"'));
            }
            records.add(record);
        }
        return records;
    }

    /** Their stored payloads, with contributions. */
    static List<JsonNode> storedDecisions() throws IOException {
        return Files.readAllLines(STORED.resolve("decisions.jsonl")).stream()
                .map(line -> (JsonNode) ((ObjectNode) TestJson.parse(line)).without(List.of("kept", "row")))
                .toList();
    }

    Answer get(String path, String... headers) throws IOException, InterruptedException {
        return send(request(path, headers));
    }

    Answer post(String path, Object body, String... headers) throws IOException, InterruptedException {
        byte[] bytes = body instanceof byte[] raw ? raw : body.toString().getBytes(UTF_8);
        return send(request(path, headers).POST(HttpRequest.BodyPublishers.ofByteArray(bytes)));
    }

    HttpRequest.Builder request(String path, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server.url() + path));
        return headers.length == 0 ? request : request.headers(headers);
    }

    Answer send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return new Answer(CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString()));
    }

    /** Opens a connection and sends this much of a request. */
    Socket begin(String text) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort());
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    /** Starts a request for a decision, and returns once the server waits for its body. */
    Socket awaitingBody(int bytes) throws IOException {
        Socket socket = begin("POST /decide HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: "
                + bytes + "\r\n\r\n");
        String proceed = "HTTP/1.1 100 Continue\r\n\r\n";
        assertThat(new String(socket.getInputStream().readNBytes(proceed.length()), UTF_8))
                .isEqualTo(proceed);
        return socket;
    }

    static String status(Socket socket) throws IOException {
        return new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9);
    }

    /** One sample of the metrics, whose labels are in alphabetical order. */
    double metric(String series) throws IOException, InterruptedException {
        String prefix = "compileml_" + series.replace('\'', '"') + " ";
        return get("/metrics")
                .response()
                .body()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(prefix.length())))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + prefix));
    }

    List<JsonNode> lines() throws IOException {
        return LiteralLog.read(log);
    }

    @Override
    public void close() throws IOException {
        if (server != null) {
            server.close();
            server = null;
        }
    }
}
