package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is refused before the server listens. */
@Timeout(120)
class ServeCommandTest {
    private static final Path ARTIFACT = Repository.fixture("compatibility/policy/decision.json");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "2, --host 0.0.0.0, --token-file",
        "2, --port 70000, 65535",
        "2, --tls-cert cert.pem, go together",
        "2, '--name a,b', one name for each",
        "2, --name a/b, part of a URL",
        "2, --max-requests 0, from 1 to",
        "2, --rotate-bytes 0, at least 1",
        "1, --shadow none.json, no such file",
        "1, --expect 0123456789012345678901234567890123456789012345678901234567890123, not approved"
    })
    void namesTheCauseAndMakesNoFile(int exitCode, String flags, String cause) {
        Object[] arguments = Stream.concat(
                        Stream.of("serve", ARTIFACT, "--log", folder.resolve("log")), Stream.of(flags.split(" ")))
                .toArray();

        assertThat(Run.failing(exitCode, arguments)).contains(cause);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void refusesAWeakTokenTwoModelsOfOneNameAndALogThatIsNone() throws IOException {
        Path token = Files.writeString(folder.resolve("token"), "secret\n");
        Path copy = Files.copy(ARTIFACT, folder.resolve("decision.json"));

        assertThat(Run.failing(2, "serve", ARTIFACT, "--token-file", token))
                .contains("at least 16")
                .doesNotContain("secret");
        assertThat(Run.failing(2, "serve", ARTIFACT, copy)).contains("two models are called 'decision'");
        assertThat(Run.failing(1, "serve", copy, "--log", copy)).contains("not a chained decision log");
        assertThat(copy).hasSameBinaryContentAs(ARTIFACT);
    }
}
