package dev.compileml4j.cli;

import dev.compileml4j.data.Refusal;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.data.read.TableFlags;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The flags that settle an ambiguous table, and say where its bad rows go. Every command that reads one mixes them in. */
final class TableOptions {
    private static final List<String> TABLE_FLAGS = List.of("data", "reference", "current", "later", "development");

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "The workbook's sheet, if several hold a table. For one of two tables, start with"
                    + " its flag: current:June.")
    List<String> sheets = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The table's encoding, such as windows-1252 or UTF-16. Default: UTF-8.")
    @Nullable
    String encoding;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "One character, or comma, semicolon, tab, bar or space. Default: whichever of those fits.")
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

    @Option(
            names = "--rejects",
            paramLabel = "FILE",
            description = "Write bad rows here with their cause, and go on. Otherwise the first one stops the run.")
    @Nullable
    Path rejects;

    private final Subcommand command;
    private @Nullable RejectsFile rejectsFile;

    TableOptions(Subcommand command) {
        this.command = command;
    }

    /** The table of {@code --data} as these flags describe it. */
    TableSource source(Path path) {
        return source("data", path);
    }

    /** The table of another flag, which is named without its dashes. */
    TableSource source(String flag, Path path) {
        TableSource source = command.checked(
                () -> new TableFlags(encoding, delimiter, decimal, emptyRows, names, dash).source(path));
        Map<String, String> named = sheetsByFlag();
        String sheet = named.getOrDefault(flag, named.get(""));
        source = sheet == null ? source : source.withSheet(sheet);
        return rejectsFile == null ? source : rejectsFile.collect(source);
    }

    /** The sheet for every table is under the empty flag. A sheet's own name cannot hold a colon. */
    private Map<String, String> sheetsByFlag() {
        Map<String, String> named = new HashMap<>();
        for (String sheet : sheets) {
            int colon = sheet.indexOf(':');
            String flag = colon < 0 ? "" : sheet.substring(0, colon);
            OptionSpec table = TABLE_FLAGS.contains(flag) ? command.spec.findOption("--" + flag) : null;
            command.require(
                    colon < 0 || (table != null && table.getValue() instanceof Path),
                    "--sheet " + sheet + ": no table was given with --" + flag);
            command.require(
                    named.put(flag, sheet.substring(colon + 1)) == null,
                    "--sheet was given twice for one table. Start each with its table's flag, as in current:June");
        }
        return named;
    }

    /** Runs the command that mixes these in, so that its rejects are in place before its first result. */
    int runWithRejects() throws IOException {
        if (rejects == null) {
            return command.run();
        }
        checkUsage(rejects);
        List<Path> otherFiles = command.filesApartFrom(List.of("--rejects"));
        try (RejectsFile file = new RejectsFile(command.console.output(rejects, otherFiles))) {
            rejectsFile = file;
            command.console.beforeEachResult(file::commit);
            try {
                int exitCode = command.run();
                finish(file);
                return exitCode;
            } catch (RuntimeException failure) {
                // There is no result, but the list is whole, and it says why.
                if (failure instanceof Refusal refusal && BadRows.leftNothing(refusal)) {
                    finish(file);
                }
                throw failure;
            }
        }
    }

    private void finish(RejectsFile file) {
        file.commit();
        if (file.count() > 0 && !Console.isStandardOutput(rejects)) {
            command.console.note("The rejected rows are in " + rejects + ", each with its cause");
        }
    }

    private void checkUsage(Path target) {
        OptionSpec data = command.spec.findOption("--data");
        command.require(data == null || data.getValue() != null, "--rejects needs --data");
        // Only these are sure to leave standard output alone once they have a file for their result.
        boolean outputIsFree = (command instanceof ScoreCommand score && !Console.isStandardOutput(score.out.path))
                || (command instanceof RecourseCommand recourse && !Console.isStandardOutput(recourse.out.path));
        command.require(
                outputIsFree || !Console.isStandardOutput(target),
                "--rejects and the result cannot both go to standard output. Name a file for --rejects");
    }
}
