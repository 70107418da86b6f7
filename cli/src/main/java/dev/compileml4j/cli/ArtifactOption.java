package dev.compileml4j.cli;

import dev.compileml4j.compiler.Compilation;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The {@code --out} of a command that makes an artifact. */
final class ArtifactOption {
    @Option(names = "--out", paramLabel = "ARTIFACT", required = true, description = "The artifact to write.")
    Path path;

    void save(Subcommand command, Supplier<Compilation> work) throws IOException {
        save(command, work, Compilation::artifact, Compilation::summary);
    }

    <T> void save(Subcommand command, Supplier<T> work, Function<T, Artifact> artifact, Function<T, String> summary)
            throws IOException {
        T made = command.writeResult(
                path, work::get, result -> artifact.apply(result).toJson());
        if (Console.isStandardOutput(path)) {
            command.console.note(summary.apply(made).stripTrailing());
        } else {
            command.console.print(summary.apply(made) + "Saved to " + path + "\n");
        }
    }
}
