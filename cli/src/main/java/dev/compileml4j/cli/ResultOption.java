package dev.compileml4j.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --out} of a command whose result otherwise goes to standard output. */
final class ResultOption {
    @Option(names = "--out", paramLabel = "FILE", description = "Where to write. Default: standard output.")
    @Nullable
    Path path;
}
