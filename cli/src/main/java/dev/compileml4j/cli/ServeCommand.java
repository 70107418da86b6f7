package dev.compileml4j.cli;

import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.log.LogWriter;
import dev.compileml4j.server.DecisionServer;
import dev.compileml4j.server.Listener;
import dev.compileml4j.server.RequestLimits;
import dev.compileml4j.server.ServerEvents;
import dev.compileml4j.server.ServerSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Answer decisions over HTTP, each logged before it is sent.",
        customSynopsis = "compileml serve ARTIFACT... [--port N] [--log FILE] [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Routes: POST /decide, GET /openapi.json, GET /metrics, and the Open Inference Protocol under /v2.",
            "To swap a model, replace its file. To stop, send SIGTERM or press Ctrl-C.",
            "",
            "Examples:",
            "  compileml serve decision.json",
            "  compileml serve decision.json --shadow challenger.json --log logs/loans.jsonl",
            "  compileml serve decision.json --host 0.0.0.0 --token-file token --tls-cert cert.pem --tls-key key.pem"
        })
final class ServeCommand extends Subcommand {
    @Parameters(
            paramLabel = "ARTIFACT",
            arity = "1..*",
            description = "The artifacts to run. The first answers /decide, and each /decide/NAME.")
    List<Path> artifacts = new ArrayList<>();

    @Option(
            names = "--name",
            paramLabel = "NAME",
            split = ",",
            description = "What requests call the artifacts, in order. Default: each file's name without .json.")
    List<String> names = new ArrayList<>();

    @Option(names = "--log", paramLabel = "FILE", description = "The decision log. Default: ${DEFAULT-VALUE}.")
    Path log = Path.of("decision-log.jsonl");

    @Option(
            names = "--rotate-bytes",
            paramLabel = "N",
            description = "The log goes on in a new file at this size. Default: 1 GiB.")
    long rotateBytes = LogWriter.DEFAULT_ROTATE_BYTES;

    @Option(
            names = "--shadow",
            paramLabel = "ARTIFACT",
            description = "A challenger to the first artifact. Its decisions are logged, and never answered.")
    @Nullable
    Path shadow;

    @Option(names = "--contributions", description = "Also give every feature's impact.")
    boolean contributions;

    @Mixin
    ListenerOptions listener = new ListenerOptions();

    @Mixin
    ApprovalOptions approval = new ApprovalOptions();

    @Option(names = "--max-bytes", paramLabel = "N", description = "In one request. Default: ${DEFAULT-VALUE}.")
    int maxBytes = RequestLimits.DEFAULTS.bodyBytes();

    @Option(names = "--max-records", paramLabel = "N", description = "In one request. Default: ${DEFAULT-VALUE}.")
    int maxRecords = RequestLimits.DEFAULTS.records();

    @Option(names = "--max-requests", paramLabel = "N", description = "At one time. Default: ${DEFAULT-VALUE}.")
    int maxRequests = RequestLimits.DEFAULTS.requests();

    @Option(
            names = "--timeout-ms",
            paramLabel = "N",
            description =
                    "For a request to arrive, and again for its turn and for the disk. Default: ${DEFAULT-VALUE}.")
    long timeoutMs = RequestLimits.DEFAULTS.time().toMillis();

    @Override
    int run() throws IOException {
        DecisionServer server = DecisionServer.start(settings(), new ServerEvents() {
            @Override
            public void note(String message) {
                console.note(message);
            }

            @Override
            public void warning(String message) {
                console.warning(message);
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server), "stop"));
        console.print("Listening on " + server.url() + "\n");
        // Only a signal ends a server, and the hook then ends the process.
        return new CompletableFuture<Integer>().join();
    }

    private ServerSettings settings() throws IOException {
        require(names.isEmpty() || names.size() == artifacts.size(), "--name needs one name for each artifact");
        require(rotateBytes >= 1, "--rotate-bytes must be at least 1");
        List<ServerSettings.NamedFile> models = IntStream.range(0, artifacts.size())
                .mapToObj(index -> new ServerSettings.NamedFile(name(index), artifacts.get(index)))
                .toList();
        Listener listening = listener.listener(this);
        Approval required = approval.approval();
        return checked(() -> new ServerSettings(
                models,
                Optional.ofNullable(shadow),
                required,
                log,
                rotateBytes,
                contributions,
                listening,
                new RequestLimits(maxBytes, maxRecords, maxRequests, Duration.ofMillis(timeoutMs)),
                String.valueOf(Main.class.getPackage().getImplementationVersion())));
    }

    private String name(int index) {
        return names.isEmpty()
                ? String.valueOf(artifacts.get(index).getFileName()).replaceFirst("(?i)(?<=.)\\.json$", "")
                : names.get(index);
    }

    /** Java would exit with the signal's number, which a supervisor takes for a failure. */
    private void stop(DecisionServer server) {
        int exitCode = Failures.isAborting() ? Failures.REFUSED : 0;
        try {
            server.close();
        } catch (IOException e) {
            exitCode = new Failures(console).report(e);
        }
        Runtime.getRuntime().halt(exitCode);
    }
}
