package dev.compileml4j.cli;

import dev.compileml4j.data.TableSource;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** For every command that refuses a broken feed. */
final class ShiftOption {
    @Option(
            names = "--accept-shift",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns that may be mostly empty, unmatched or out of range, unlike training. Otherwise such"
                    + " a table is refused.")
    List<String> columns = new ArrayList<>();

    TableSource applyTo(TableSource source) {
        return source.withAcceptedShift(columns);
    }
}
