package dev.compileml4j.cli;

import dev.compileml4j.compiler.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The {@code --out} of a command that makes an artifact. */
final class ArtifactOption {
    @Option(names = "--out", paramLabel = "ARTIFACT", required = true, description = "The artifact to write.")
    Path path;

    void save(Subcommand command, Supplier<Compilation> work) throws IOException {
        Compilation made =
                command.writeResult(path, work::get, result -> result.artifact().toJson());
        if (Console.isStandardOutput(path)) {
            command.console.note(made.summary().stripTrailing());
        } else {
            command.console.print(made.summary() + "Saved to " + path + "\n");
        }
    }
}
