package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** {@code compileml serve} as a process of its own, on a free port of loopback. */
record ServerProcess(Process process, URI url, Path errors) implements AutoCloseable {
    static ServerProcess start(Path folder, int heapMegabytes, Object... arguments) throws IOException {
        Stream<Object> command = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx" + heapMegabytes + "m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--port",
                0);
        Path errors = Files.createTempFile(folder, "errors", ".txt");
        Process process = new ProcessBuilder(Stream.concat(command, Stream.of(arguments))
                        .map(String::valueOf)
                        .toList())
                .redirectError(errors.toFile())
                .start();
        String line = process.inputReader(UTF_8).readLine();
        assertThat(line).as(Files.readString(errors)).startsWith("Listening on http://127.0.0.1:");
        return new ServerProcess(process, URI.create(line.substring(line.indexOf("http"))), errors);
    }

    /** Sends SIGTERM, and gives what the server told its operator. */
    String stop() throws IOException, InterruptedException {
        process.destroy();
        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        return Files.readString(errors);
    }

    /** Sends SIGKILL. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
