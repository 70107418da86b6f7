package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Refusal;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A log that cannot be read on. */
final class LogException extends IOException implements Refusal {
    private static final long serialVersionUID = 1L;

    private final Problem problem;

    LogException(Problem problem, @Nullable IOException cause) {
        super(problem.message(), cause);
        this.problem = problem;
    }

    @Override
    public List<Problem> problems() {
        return List.of(problem);
    }
}
