package dev.compileml4j.cli;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that {@code cutoffs}, {@code validate}, {@code monitor}, {@code fairness} and {@code report} share. */
final class EvidenceOptions {
    static final String BAD_VALUE_HELP =
            "The bad outcome. Default: the one that the artifact records for this column, or else 1, true, yes or bad.";

    @Option(names = "--y-col", paramLabel = "COLUMN", description = "The outcome, to compare observed with predicted.")
    @Nullable
    String outcomeColumn;

    @Option(names = "--bad-value", paramLabel = "VALUE", description = BAD_VALUE_HELP)
    @Nullable
    String badValue;

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores. The output is the same.")
    @Nullable
    Integer threads;

    /** Hands each flag that was given to its setter. */
    void passTo(Consumer<String> setOutcomeColumn, Consumer<String> setBadValue, Consumer<Integer> setThreads) {
        Optional.ofNullable(outcomeColumn).ifPresent(setOutcomeColumn);
        Optional.ofNullable(badValue).ifPresent(setBadValue);
        Optional.ofNullable(threads).ifPresent(setThreads);
    }
}
