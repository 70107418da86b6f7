package dev.compileml4j.cli;

import dev.compileml4j.data.write.OutputFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --out} of a command whose result otherwise goes to standard output. */
final class ResultOption {
    @Option(names = "--out", paramLabel = "FILE", description = "Where to write. Default: standard output.")
    @Nullable
    Path path;

    /** Claims the output, which may not replace any of the inputs that were given. */
    OutputFile open(Console console, @Nullable Path... inputs) {
        return console.output(
                path, Arrays.stream(inputs).filter(Objects::nonNull).toList());
    }
}
