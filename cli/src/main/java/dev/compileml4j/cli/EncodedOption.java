package dev.compileml4j.cli;

import dev.compileml4j.data.TableSource;
import picocli.CommandLine.Option;

/** For every command that runs an artifact over a table, since records are never guessed to be features. */
final class EncodedOption {
    @Option(
            names = "--encoded",
            description = "The values are the artifact's numeric features, as encode writes them, and not records.")
    boolean given;

    TableSource applyTo(TableSource source) {
        return given ? source.withEncodedFeatures() : source;
    }
}
