package dev.compileml4j.cli;

import dev.compileml4j.governance.documentation.Dossier;
import dev.compileml4j.runtime.access.Inspection;
import dev.compileml4j.runtime.json.JsonWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Summarize an artifact as JSON.",
        footer = {"", "Example:", "  compileml inspect decision.json"})
final class InspectCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to summarize.")
    Path artifact;

    @Option(names = "--no-verify", description = "Go on when the hash is wrong, and show that as hash_verified: false.")
    boolean noVerify;

    @Override
    int run() throws IOException {
        console.print(JsonWriter.indented(Inspection.of(
                artifact,
                !noVerify,
                read -> Dossier.of(read.content(), read.hash(), Map.of()).toJson())));
        return 0;
    }
}
