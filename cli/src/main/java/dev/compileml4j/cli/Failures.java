package dev.compileml4j.cli;

import dev.compileml4j.data.Refusal;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.NearestName;
import dev.compileml4j.data.write.ClosedPipeException;
import dev.compileml4j.export.ExportException;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.RowException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever stopped a command into one message and an exit code. */
final class Failures {
    static final int REFUSED = 1;
    static final int USAGE = 2;

    private static volatile boolean aborting;

    private final Console console;
    private final Runtime runtime = Runtime.getRuntime();

    Failures(Console console) {
        this.console = console;
    }

    int report(Throwable failure) {
        // A worker thread's failure arrives wrapped.
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            // This comes first, since the other tests may have to load a class.
            if (cause instanceof OutOfMemoryError) {
                console.adviseOnMemory();
                return REFUSED;
            } else if (cause instanceof ClosedPipeException) {
                // The reader, such as head, has what it wants and needs no message.
                return REFUSED;
            } else if (cause instanceof ParameterException mistake) {
                return fail(usage(mistake), USAGE);
            } else if (cause instanceof ExportException refusal) {
                return fail(
                        refusal.code() + ": " + Flags.message(refusal.problems().get(0)), USAGE);
            } else if (cause instanceof Refusal refusal) {
                refusal.problems().forEach(problem -> console.note("error: " + Flags.message(problem)));
                return cause instanceof SettingException ? USAGE : REFUSED;
            } else if (cause instanceof ArtifactException || cause instanceof RowException) {
                return fail(String.valueOf(cause.getMessage()), REFUSED);
            } else if (cause instanceof IOException io) {
                return fail(describe(io), REFUSED);
            }
        }
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return fail(
                "this is a fault in compileml4j, not in your input. Please report it with this trace:\n" + trace,
                REFUSED);
    }

    /** Whether the process is ending because of a failure, for a shutdown hook. */
    static boolean isAborting() {
        return aborting;
    }

    /** Ends the process from any thread, even if too little memory is left for an orderly exit. */
    void abort(Throwable failure) {
        aborting = true;
        boolean reported = false;
        try {
            int exitCode = report(failure);
            reported = true;
            System.exit(exitCode);
        } finally {
            // Even telling one failure from another may need memory, to load a class.
            if (!reported) {
                console.adviseOnMemory();
            }
            runtime.halt(REFUSED);
        }
    }

    private int fail(String message, int exitCode) {
        console.note("error: " + message);
        return exitCode;
    }

    private static String usage(ParameterException mistake) {
        CommandSpec command = mistake.getCommandLine().getCommandSpec();
        String hint = "";
        if (mistake instanceof UnmatchedArgumentException unknown) {
            hint = hint(command, unknown);
        } else if (mistake.getArgSpec() instanceof OptionSpec option
                && option.longestName().equals("--bands")) {
            hint = "\nFor a number of bands, use --n-bands.";
        }
        return mistake.getMessage() + hint + "\nSee: " + command.qualifiedName() + " --help";
    }

    private static String hint(CommandSpec command, UnmatchedArgumentException unknown) {
        if (!unknown.isUnknownOption() && command.optionsMap().containsKey("--data")) {
            return "\nA table is given with --data, and a list has commas but no spaces.";
        }
        List<String> near = NearestName.among(
                        command.optionsMap().keySet(), unknown.getUnmatched().get(0))
                .map(List::of)
                .orElseGet(unknown::getSuggestions);
        return near.isEmpty()
                ? ""
                : "\nDid you mean " + String.join(" or ", near.subList(0, Math.min(3, near.size()))) + "?";
    }

    private static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + ": there is no such file";
        }
        if (failure instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        }
        return String.valueOf(failure.getMessage());
    }
}
