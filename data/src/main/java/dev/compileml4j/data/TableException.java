package dev.compileml4j.data;

import java.util.List;

/**
 * A table that cannot be read, or a result that cannot be written. The message is meant for the user: it names the
 * file, the line and column where there is one, the cause and the remedy.
 */
public class TableException extends RefusedException {
    private static final long serialVersionUID = 1L;

    /** Reports one fault. */
    public TableException(Problem problem) {
        this(List.of(problem));
    }

    /** Reports one fault, keeping the lower-level failure behind it. */
    public TableException(Problem problem, Throwable cause) {
        this(problem);
        initCause(cause);
    }

    /** Reports several faults at once. */
    public TableException(List<Problem> problems) {
        super(problems);
    }
}
