package dev.compileml4j.cli;

import dev.compileml4j.governance.EvidenceBuilder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that the commands of governance share. */
final class EvidenceOptions {
    static final String BAD_VALUE_HELP =
            "The bad outcome. Default: the one that the artifact records for this column, or else 1, true, yes or bad.";

    @Option(names = "--y-col", paramLabel = "COLUMN", description = "The outcome, to compare observed with predicted.")
    @Nullable
    String outcomeColumn;

    @Option(names = "--bad-value", paramLabel = "VALUE", description = BAD_VALUE_HELP)
    @Nullable
    String badValue;

    @Mixin
    WeightOptions weights = new WeightOptions();

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores. The output is the same.")
    @Nullable
    Integer threads;

    /** Hands each flag that was given to its setter. */
    void passTo(EvidenceBuilder<?> builder) {
        Optional.ofNullable(outcomeColumn).ifPresent(builder::outcomeColumn);
        Optional.ofNullable(badValue).ifPresent(builder::badValue);
        Optional.ofNullable(threads).ifPresent(builder::threads);
        weights.passTo(builder::weightColumn, builder::unweighted);
    }
}
