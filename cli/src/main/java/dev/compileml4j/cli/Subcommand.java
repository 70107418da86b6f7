package dev.compileml4j.cli;

import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.write.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command shares: the console, the refusal of wrong usage, and a result that replaces none of its inputs. */
abstract class Subcommand implements Callable<Integer> {
    interface ResultSupplier<T> {
        T get() throws IOException;
    }

    @Spec
    CommandSpec spec;

    @SuppressWarnings("NullAway.Init") // Main sets it before picocli sets the flags.
    Console console;

    /** Does the command's work, and gives its exit code. */
    abstract int run() throws IOException;

    @Override
    public final Integer call() throws IOException {
        for (CommandSpec mixin : spec.mixins().values()) {
            if (mixin.userObject() instanceof TableOptions tables) {
                return tables.runWithRejects();
            }
        }
        return run();
    }

    /** Wrong usage ends in exit code 2 and a pointer to the command's help. */
    final void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }

    /** Builds a library's options from flags. What the library refuses is wrong usage. */
    final <T> T checked(Supplier<T> options) {
        try {
            return options.get();
        } catch (SettingException e) {
            throw new ParameterException(
                    spec.commandLine(), Flags.message(e.problems().get(0)), e);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
        }
    }

    /** The output is claimed before the work starts, so that a wrong path is refused at once. */
    final <T> T writeResult(@Nullable Path target, ResultSupplier<T> work, Function<T, String> text)
            throws IOException {
        try (OutputFile file = console.output(target, inputs())) {
            T result = work.get();
            console.endProgress();
            file.write(text.apply(result));
            file.commit();
            return result;
        }
    }

    /** The files that the result may not replace. */
    final List<Path> inputs() {
        return filesApartFrom(List.of("--out", "--rejects"));
    }

    final List<Path> filesApartFrom(List<String> flags) {
        return spec.args().stream()
                .filter(argument -> !(argument instanceof OptionSpec option && flags.contains(option.longestName())))
                .<Object>map(ArgSpec::getValue)
                .flatMap(value -> value instanceof List<?> repeated ? repeated.stream() : Stream.of(value))
                .filter(Path.class::isInstance)
                .map(Path.class::cast)
                .toList();
    }
}
