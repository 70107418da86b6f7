package dev.compileml4j.spark;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.read.TableFlags;
import java.io.Serializable;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command line's flags for an ambiguous table, in a form that can travel to the executors. */
final class JobTableOptions implements Serializable {
    private static final long serialVersionUID = 1L;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Of CSV files. Default: UTF-8.")
    @Nullable
    String encoding;

    @Option(names = "--delimiter", paramLabel = "CHAR", description = "One character, or comma, semicolon, tab or bar.")
    @Nullable
    String delimiter;

    @Option(names = "--decimal", paramLabel = "point|comma", description = "The decimal mark, where text leaves doubt.")
    @Nullable
    String decimal;

    @Option(names = "--empty-rows", paramLabel = "skip|keep", description = "Whether an empty CSV row is a record.")
    @Nullable
    EmptyRows emptyRows;

    @Option(names = "--names", paramLabel = "A,B,...", description = "For the columns of CSV files with no header.")
    @Nullable
    String names;

    @Option(names = "--dash", paramLabel = "zero|missing", description = "What a lone dash means among numbers.")
    @Nullable
    Dash dash;

    /** The others also serve Parquet's columns of text. */
    boolean needsCsv() {
        return encoding != null || delimiter != null || emptyRows != null || names != null;
    }

    /** Throws {@link dev.compileml4j.data.SettingException} for a flag that cannot be used. */
    TableSource source(String name) {
        return new TableFlags(encoding, delimiter, decimal, emptyRows, names, dash).source(Path.of(name));
    }
}
