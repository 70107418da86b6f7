package dev.compileml4j.cli;

import dev.compileml4j.data.SettingException;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Raises wrong usage, which ends in exit code 2 and a pointer to the command's help. */
final class Usage {
    private Usage() {}

    static void require(CommandSpec command, boolean holds, String otherwise) {
        if (!holds) {
            throw new ParameterException(command.commandLine(), otherwise);
        }
    }

    /** Builds a library's options from flags. What the library refuses is wrong usage. */
    static <T> T checked(CommandSpec command, Supplier<T> options) {
        try {
            return options.get();
        } catch (SettingException e) {
            throw new ParameterException(
                    command.commandLine(), Flags.message(e.problems().get(0)), e);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), String.valueOf(e.getMessage()), e);
        }
    }
}
