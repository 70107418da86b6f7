package dev.compileml4j.data.write;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;

/** Whoever was reading the output has gone, as {@code head} does. A command should stop without complaint. */
public final class ClosedPipeException extends TableException {
    private static final long serialVersionUID = 1L;

    ClosedPipeException(Problem problem, Throwable cause) {
        super(problem, cause);
    }
}
