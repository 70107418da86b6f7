package dev.compileml4j.data;

import java.util.List;

/**
 * A table that cannot be read, or a result that cannot be written. The message is meant for the user: it names the
 * file, the line and column where there is one, the cause and the remedy.
 */
public class TableException extends RuntimeException implements Refusal {
    private static final long serialVersionUID = 1L;

    private enum Code {
        TABLE_REFUSED
    }

    @SuppressWarnings("serial") // An unmodifiable list is serializable.
    private final List<Problem> problems;

    /** Reports one fault. */
    public TableException(Problem problem) {
        this(List.of(problem));
    }

    /** Reports one fault, keeping the lower-level failure behind it. */
    public TableException(Problem problem, Throwable cause) {
        super(problem.message(), cause);
        this.problems = List.of(problem);
    }

    /** Reports several faults at once. */
    public TableException(List<Problem> problems) {
        super(Problem.messages(problems));
        this.problems = List.copyOf(problems);
    }

    /** Reports a fault with a complete message. */
    public TableException(String message) {
        this(Problem.of(Code.TABLE_REFUSED, message));
    }

    /** Reports a fault with a complete message, keeping the lower-level failure behind it. */
    public TableException(String message, Throwable cause) {
        this(Problem.of(Code.TABLE_REFUSED, message), cause);
    }

    @Override
    public List<Problem> problems() {
        return problems;
    }
}
