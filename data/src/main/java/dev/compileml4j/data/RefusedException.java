package dev.compileml4j.data;

import java.util.List;

/** A refusal that holds its problems. Its subclasses say what kind of input was refused. */
public abstract class RefusedException extends RuntimeException implements Refusal {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("serial") // An unmodifiable list is serializable.
    private final List<Problem> problems;

    /** There must be at least one problem. */
    protected RefusedException(List<Problem> problems) {
        if (problems.isEmpty()) {
            throw new IllegalArgumentException("a refusal needs a problem");
        }
        this.problems = List.copyOf(problems);
    }

    @Override
    public List<Problem> problems() {
        return problems;
    }

    @Override
    public String getMessage() {
        return Problem.messages(problems);
    }
}
