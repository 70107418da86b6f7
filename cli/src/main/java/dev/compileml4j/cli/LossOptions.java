package dev.compileml4j.cli;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what is lost on a bad row. */
final class LossOptions {
    @Option(names = "--exposure-col", paramLabel = "COLUMN", description = "The amount at risk. Adds expected loss.")
    @Nullable
    String exposureColumn;

    @Option(
            names = "--lgd",
            converter = PolicyCommand.ShareOrPercent.class,
            paramLabel = "SHARE",
            description = "The share of its exposure that a bad row loses. Default: 1, which is all of it.")
    @Nullable
    Double lossGivenDefault;

    /** Hands each flag that was given to its setter. */
    void passTo(Consumer<String> setExposureColumn, Consumer<Double> setLoss) {

        Optional.ofNullable(exposureColumn).ifPresent(setExposureColumn);
        Optional.ofNullable(lossGivenDefault).ifPresent(setLoss);
    }
}
