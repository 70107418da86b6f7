package dev.compileml4j.spark;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.read.TableFlags;
import java.io.Serializable;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command line's flags for an ambiguous table, in a form that can travel to the executors. */
final class CsvOptions implements Serializable {
    private static final long serialVersionUID = 1L;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Of CSV files. Default: UTF-8.")
    @Nullable
    String encoding;

    @Option(names = "--delimiter", paramLabel = "CHAR", description = "One character, or comma, semicolon, tab or bar.")
    @Nullable
    String delimiter;

    @Option(names = "--decimal", paramLabel = "point|comma", description = "The decimal mark, where CSV leaves doubt.")
    @Nullable
    String decimal;

    @Option(names = "--empty-rows", paramLabel = "skip|keep", description = "Whether an empty CSV row is a record.")
    @Nullable
    EmptyRows emptyRows;

    boolean anyGiven() {
        return encoding != null || delimiter != null || decimal != null || emptyRows != null;
    }

    /** Throws {@link IllegalArgumentException} for a flag that cannot be used. */
    TableSource source(String name) {
        return new TableFlags(encoding, delimiter, decimal, emptyRows, null, null).source(Path.of(name));
    }
}
