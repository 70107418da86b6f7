package dev.compileml4j.cli;

import dev.compileml4j.governance.Report;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a report says of the model, in place of the metadata of its recipe. */
final class DocumentationOptions {
    @Option(
            names = "--title",
            paramLabel = "TEXT",
            description = "The model's name. This and the next four override the recipe's metadata.")
    @Nullable
    String title;

    @Option(names = "--owner", paramLabel = "TEXT", description = "Who answers for the model.")
    @Nullable
    String owner;

    @Option(names = "--purpose", paramLabel = "TEXT", description = "What it may be used for.")
    @Nullable
    String purpose;

    @Option(names = "--sample-window", paramLabel = "TEXT", description = "The period of its sample and outcomes.")
    @Nullable
    String sampleWindow;

    @Option(names = "--exclusions", paramLabel = "TEXT", description = "Who was kept out of its sample.")
    @Nullable
    String exclusions;

    void passTo(Report.Builder builder) {
        Optional.ofNullable(title).ifPresent(builder::title);
        Optional.ofNullable(owner).ifPresent(builder::owner);
        Optional.ofNullable(purpose).ifPresent(builder::purpose);
        Optional.ofNullable(sampleWindow).ifPresent(builder::sampleWindow);
        Optional.ofNullable(exclusions).ifPresent(builder::exclusions);
    }
}
