package dev.compileml4j.cli;

import dev.compileml4j.compiler.Compilation;
import dev.compileml4j.data.write.OutputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The {@code --out} of a command that makes an artifact. */
final class ArtifactOption {
    @Option(names = "--out", paramLabel = "ARTIFACT", required = true, description = "The artifact to write.")
    Path path;

    /** The output is claimed before the work starts, so that a wrong path is refused at once. */
    void save(Console console, List<Path> inputs, Supplier<Compilation> work) {
        Compilation made;
        try (OutputFile file = console.output(path, inputs)) {
            made = work.get();
            console.endProgress();
            file.write(made.artifact().toJson());
            file.commit();
        }
        if (Console.isStandardOutput(path)) {
            console.note(made.summary().stripTrailing());
        } else {
            console.print(made.summary() + "Saved to " + path + "\n");
        }
    }
}
