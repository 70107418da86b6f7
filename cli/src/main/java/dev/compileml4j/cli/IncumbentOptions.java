package dev.compileml4j.cli;

import dev.compileml4j.governance.ScoreDirection;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read the column that {@code --champion-col} names. */
final class IncumbentOptions {
    @Option(
            names = "--champion-higher",
            paramLabel = "safer|riskier",
            description = "What a higher score means there. Default: inferred, if the table makes it plain.")
    @Nullable
    ScoreDirection higher;

    @Option(
            names = "--champion-missing",
            paramLabel = "N",
            split = ",",
            description = "Numbers that mean no score there, such as 0,9999. Those rows are left out.")
    double[] missing = {};

    boolean isGiven() {
        return higher != null || missing.length > 0;
    }

    void passTo(Consumer<ScoreDirection> direction, Consumer<double[]> gapCodes) {
        Optional.ofNullable(higher).ifPresent(direction);
        gapCodes.accept(missing);
    }
}
