package dev.compileml4j.export;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Refusal;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.export.problems.ExportRefusal;
import java.util.List;
import java.util.function.Supplier;

/** The target cannot give this artifact's integers, so nothing was written. The message starts with the code. */
public final class ExportException extends RuntimeException implements Refusal {
    private static final long serialVersionUID = 2L;

    private final Problem problem;

    /** For a problem that has a place, such as a column. */
    public ExportException(Problem problem) {
        super(problem.code() + ": " + problem.message());
        this.problem = problem;
    }

    /** For a sentence that names an option. */
    public ExportException(Enum<?> code, Sentence sentence) {
        this(Problem.of(code, sentence));
    }

    /** For a sentence that names no option. */
    public ExportException(Enum<?> code, String sentence) {
        this(Problem.of(code, sentence));
    }

    /** Runs a writer, so that whichever step refuses, the caller has one type to catch. */
    static <T> T thrownBy(Supplier<T> writer) {
        try {
            return writer.get();
        } catch (ExportRefusal refusal) {
            ExportException thrown = new ExportException(refusal.problems().get(0));
            thrown.initCause(refusal);
            throw thrown;
        }
    }

    /** A stable name for the cause, such as {@code EXPLAIN_NOT_EXACT}. */
    public String code() {
        return problem.code();
    }

    @Override
    public List<Problem> problems() {
        return List.of(problem);
    }
}
