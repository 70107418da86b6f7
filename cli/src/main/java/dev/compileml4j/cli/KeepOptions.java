package dev.compileml4j.cli;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.scoring.output.KeptColumn;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags that copy a table's own columns beside each result. */
final class KeepOptions {
    @Option(
            names = "--keep",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns to copy beside each row's result, such as an identifier.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--no-formula-guard",
            description = "Copy kept text exactly, so that keys still join. Otherwise text that a spreadsheet would run"
                    + " as a formula gets an apostrophe.")
    boolean unguarded;

    List<KeptColumn> in(Header header) {
        return KeptColumn.of(header, names, !unguarded);
    }
}
