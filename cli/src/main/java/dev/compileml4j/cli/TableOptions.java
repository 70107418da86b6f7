package dev.compileml4j.cli;

import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.read.TableFlags;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that settle an ambiguous table. Every command that reads one mixes them in. */
final class TableOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The table's encoding, such as windows-1252 or UTF-16. Default: UTF-8.")
    @Nullable
    String encoding;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "One character, or comma, semicolon, tab or bar. Default: whichever of those four fits.")
    @Nullable
    String delimiter;

    @Option(
            names = "--decimal",
            paramLabel = "point|comma",
            description = "The decimal mark, where the table leaves doubt. The other mark may then group thousands.")
    @Nullable
    String decimal;

    @Option(
            names = "--empty-rows",
            paramLabel = "skip|keep",
            description = "Whether a row with nothing in it is spacing, or a record whose values are all missing.")
    @Nullable
    EmptyRows emptyRows;

    @Option(
            names = "--names",
            paramLabel = "A,B,...",
            description = "Names for the columns of a table that has no header.")
    @Nullable
    String names;

    @Option(
            names = "--dash",
            paramLabel = "zero|missing",
            description = "What a cell of only a dash means among numbers. Default: zero among money.")
    @Nullable
    Dash dash;

    TableSource source(Path path) {
        try {
            return new TableFlags(encoding, delimiter, decimal, emptyRows, names, dash).source(path);
        } catch (SettingException e) {
            throw new ParameterException(command.commandLine(), Flags.message(e.problems().get(0)), e);
        }
    }
}
