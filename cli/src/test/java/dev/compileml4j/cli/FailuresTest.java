package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void workersThatRunOutOfMemoryTogetherGiveOneLineOfAdvice() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(OutputStream.nullOutputStream(), err, false);
        assertThat(new Failures(console).report(new ExecutionException(new OutOfMemoryError())))
                .isOne();
        assertThat(new Failures(console).report(new OutOfMemoryError())).isOne();
        assertThat(err.toString(UTF_8))
                .startsWith("error: out of memory")
                .contains("JAVA_OPTS=-Xmx")
                .hasLineCount(1);
    }
}
