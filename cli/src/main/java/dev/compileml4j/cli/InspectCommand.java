package dev.compileml4j.cli;

import dev.compileml4j.runtime.access.Inspection;
import dev.compileml4j.runtime.json.JsonWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Summarize an artifact as JSON.",
        footer = {"", "Example:", "  compileml inspect decision.json"})
final class InspectCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to summarize.")
    Path artifact;

    @Option(names = "--no-verify", description = "Go on when the hash is wrong, and show that as hash_verified: false.")
    boolean noVerify;

    InspectCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        console.print(JsonWriter.indented(Inspection.of(artifact, !noVerify)));
        return 0;
    }
}
