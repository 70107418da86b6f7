package dev.compileml4j.cli;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What each row weighs, for every command that measures a table with an artifact. */
final class WeightOptions {
    @Option(
            names = "--weight-col",
            paramLabel = "COLUMN",
            description = "Sample weights. Default: the column that the artifact records, if the table has it.")
    @Nullable
    String column;

    @Option(names = "--unweighted", description = "Count each row once, whatever the artifact records.")
    boolean unweighted;

    void passTo(Consumer<String> setColumn, Consumer<Boolean> setUnweighted) {
        Optional.ofNullable(column).ifPresent(setColumn);
        setUnweighted.accept(unweighted);
    }
}
