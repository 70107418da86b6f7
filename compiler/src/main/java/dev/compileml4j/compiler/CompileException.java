package dev.compileml4j.compiler;

import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.RefusedException;
import dev.compileml4j.formats.ModelFileException;
import java.util.List;
import java.util.function.Supplier;

/** The data, the model or the options cannot be compiled. The message gives the place, the cause and the remedy. */
public final class CompileException extends RefusedException {
    private static final long serialVersionUID = 1L;

    /** Reports one fault. */
    public CompileException(Problem problem) {
        this(List.of(problem));
    }

    /** Reports one fault, keeping the failure behind it. */
    public CompileException(Problem problem, Throwable cause) {
        this(problem);
        initCause(cause);
    }

    /** Reports several faults at once. There must be at least one. */
    public CompileException(List<Problem> problems) {
        super(problems);
    }

    /** Runs a compilation, so that whichever step refuses, the caller has one type to catch. */
    static <T> T thrownBy(Supplier<T> work) {
        try {
            return work.get();
        } catch (CompileRefusal | ModelFileException refusal) {
            CompileException thrown = new CompileException(refusal.problems());
            thrown.initCause(refusal);
            throw thrown;
        }
    }
}
