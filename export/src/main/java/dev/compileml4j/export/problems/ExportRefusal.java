package dev.compileml4j.export.problems;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Refusal;
import java.util.List;

/** How a writer refuses an artifact. The public entry points turn it into an {@code ExportException}. */
public final class ExportRefusal extends RuntimeException implements Refusal {
    private static final long serialVersionUID = 1L;

    private final Problem problem;

    ExportRefusal(Problem problem) {
        super(problem.code() + ": " + problem.message());
        this.problem = problem;
    }

    @Override
    public List<Problem> problems() {
        return List.of(problem);
    }
}
