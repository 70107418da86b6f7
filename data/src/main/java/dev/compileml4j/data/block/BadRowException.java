package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;

/** A fault confined to one row, so that a caller may set the row aside and go on. */
public final class BadRowException extends TableException {
    private static final long serialVersionUID = 1L;

    BadRowException(Problem problem) {
        super(problem);
    }

    public Problem problem() {
        return problems().get(0);
    }

    /** A file may hold millions of bad rows, and the place that matters is the line. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
