package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.testkit.Prerequisite;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the files that OpenSSL writes, and curl as the client. */
class TlsIT extends WithServer {
    @ParameterizedTest
    @ValueSource(strings = {"rsa:2048", "ec -pkeyopt ec_paramgen_curve:P-256", "ed25519"})
    void answersOnlyOverTls(String kind) throws Exception {
        it.tls = Optional.of(identity("server", kind));
        it.start();

        String answer = shell("curl -sSf --noproxy '*' --cacert server.crt " + it.server.url() + "/decide -d '"
                + TestServer.RECORD + "'");

        assertThat(it.server.url()).startsWith("https://");
        assertThat(TestJson.parse(answer).get("raw_micro"))
                .isEqualTo(TestServer.storedDecisions().get(0).get("raw_micro"));
        try (Socket plain = it.begin("GET /v2 HTTP/1.1\r\nHost: localhost\r\n\r\n")) {
            assertThat(new String(plain.getInputStream().readAllBytes(), ISO_8859_1))
                    .doesNotContain("compileml");
        }
    }

    @Test
    void theWrongFilesAreNamedAtTheStart() throws Exception {
        TlsFiles ours = identity("ours", "ed25519");

        it.tls = Optional.of(
                new TlsFiles(ours.certificates(), identity("other", "ed25519").key()));
        assertThatThrownBy(it::start).hasMessageContaining("other.key: this is not the key of");
        it.tls = Optional.of(new TlsFiles(ours.key(), ours.certificates()));
        assertThatThrownBy(it::start).hasMessageContaining("ours.key: this is not a certificate");
    }

    private TlsFiles identity(String name, String kind) throws IOException, InterruptedException {
        shell("openssl req -x509 -newkey " + kind
                + " -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout " + name + ".key -out " + name
                + ".crt");
        return new TlsFiles(folder.resolve(name + ".crt"), folder.resolve(name + ".key"));
    }

    private String shell(String command) throws IOException, InterruptedException {
        Path errors = folder.resolve("errors");
        Process process = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectError(errors.toFile())
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        Prerequisite.require(process.waitFor() != 127, command.split(" ", -1)[0]);
        assertThat(process.exitValue()).as(Files.readString(errors)).isZero();
        return out;
    }
}
