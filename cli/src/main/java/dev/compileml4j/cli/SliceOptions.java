package dev.compileml4j.cli;

import dev.compileml4j.governance.PeriodUnit;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that divide the monitored rows into periods and segments. */
final class SliceOptions {
    @Option(names = "--period-col", paramLabel = "COLUMN", description = "Dates or labels. Adds each period's figures.")
    @Nullable
    String periodColumn;

    @Option(
            names = "--period",
            paramLabel = "UNIT",
            description = "Gather dates by day, week, month, quarter or year. Default: month, for days.")
    @Nullable
    PeriodUnit period;

    @Option(names = "--segment-col", paramLabel = "COLUMN", description = "Adds each segment's figures.")
    @Nullable
    String segmentColumn;

    /** Hands each flag that was given to its setter. */
    void passTo(Consumer<String> periods, Consumer<PeriodUnit> unit, Consumer<String> segments) {
        Optional.ofNullable(periodColumn).ifPresent(periods);
        Optional.ofNullable(period).ifPresent(unit);
        Optional.ofNullable(segmentColumn).ifPresent(segments);
    }
}
