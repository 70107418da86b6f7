package dev.compileml4j.compiler.problems;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.RefusedException;
import java.util.List;

/** How a step of the compiler refuses. The public entry points turn it into a {@code CompileException}. */
public final class CompileRefusal extends RefusedException {
    private static final long serialVersionUID = 1L;

    public CompileRefusal(Problem problem) {
        this(List.of(problem));
    }

    public CompileRefusal(List<Problem> problems) {
        super(problems);
    }
}
