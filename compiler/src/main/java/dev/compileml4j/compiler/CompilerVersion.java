package dev.compileml4j.compiler;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The version that the build writes beside this class. A manifest would be absent from a folder of classes, or a shaded jar. */
final class CompilerVersion {
    static final String TEXT = read();

    private CompilerVersion() {}

    private static String read() {
        try (InputStream in =
                Objects.requireNonNull(CompilerVersion.class.getResourceAsStream("version.txt"), "version.txt")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
