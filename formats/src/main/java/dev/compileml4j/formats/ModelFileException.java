package dev.compileml4j.formats;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Refusal;
import java.util.List;

/** Another tool's model file cannot be read, or does not fit the table that it is to score. */
public final class ModelFileException extends RuntimeException implements Refusal {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("serial") // An unmodifiable list is serializable.
    private final List<Problem> problems;

    /** Reports one fault. */
    public ModelFileException(Problem problem) {
        this(List.of(problem));
    }

    /** Reports one fault, keeping the failure behind it. */
    public ModelFileException(Problem problem, Throwable cause) {
        super(problem.message(), cause);
        this.problems = List.of(problem);
    }

    /** Reports several faults at once. There must be at least one. */
    public ModelFileException(List<Problem> problems) {
        super(Problem.messages(problems));
        this.problems = List.copyOf(problems);
    }

    @Override
    public List<Problem> problems() {
        return problems;
    }
}
