package dev.compileml4j.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} of a result that is JSON for programs, and a table for someone at a terminal. */
final class ReadableOption {
    enum Form {
        JSON,
        TEXT
    }

    @Option(
            names = "--format",
            paramLabel = "json|text",
            description = "Default: text on a terminal, and JSON in a file or a pipe.")
    @Nullable
    Form form;

    /** For a result that goes to this target. */
    boolean wantsText(Console console, @Nullable Path target) {
        return form == null ? console.showsToAPerson(target) : form == Form.TEXT;
    }
}
