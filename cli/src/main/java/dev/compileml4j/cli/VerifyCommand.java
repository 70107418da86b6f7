package dev.compileml4j.cli;

import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Check an artifact's hash and structure.",
        footer = {
            "",
            "Prints OK and the hash, or the cause with exit code 1.",
            "",
            "Example:",
            "  compileml verify decision.json"
        })
final class VerifyCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to check.")
    Path artifact;

    @Override
    int run() throws IOException {
        console.print("OK " + Artifact.load(artifact).hash() + "\n");
        return 0;
    }
}
