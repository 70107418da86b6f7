package dev.compileml4j.compiler.problems;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Refusal;
import java.util.List;

/** How a step of the compiler refuses. The public entry points turn it into a {@code CompileException}. */
public final class CompileRefusal extends RuntimeException implements Refusal {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("serial") // An unmodifiable list is serializable.
    private final List<Problem> problems;

    public CompileRefusal(Problem problem) {
        this(List.of(problem));
    }

    public CompileRefusal(Problem problem, Throwable cause) {
        this(problem);
        initCause(cause);
    }

    public CompileRefusal(List<Problem> problems) {
        super(Problem.messages(problems));
        this.problems = List.copyOf(problems);
    }

    @Override
    public List<Problem> problems() {
        return problems;
    }
}
