package dev.compileml4j.formats;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.RefusedException;
import java.util.List;

/** Another tool's model file cannot be read, or does not fit the table that it is to score. */
public final class ModelFileException extends RefusedException {
    private static final long serialVersionUID = 1L;

    /** Reports one fault. */
    public ModelFileException(Problem problem) {
        this(List.of(problem));
    }

    /** Reports one fault, keeping the failure behind it. */
    public ModelFileException(Problem problem, Throwable cause) {
        this(problem);
        initCause(cause);
    }

    /** Reports several faults at once. There must be at least one. */
    public ModelFileException(List<Problem> problems) {
        super(problems);
    }
}
