package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Refusal;
import dev.compileml4j.data.text.TextFile;
import dev.compileml4j.governance.scan.EvidenceCode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A log that cannot be read on. */
public final class LogException extends IOException implements Refusal {
    private static final long serialVersionUID = 1L;

    private final Problem problem;

    public LogException(Problem problem, @Nullable IOException cause) {
        super(problem.message(), cause);
        this.problem = problem;
    }

    static LogException unreadable(String file, long line, IOException cause) {
        String why = TextFile.describe(cause, StandardCharsets.UTF_8);
        return new LogException(
                Problem.of(EvidenceCode.LOG_UNREADABLE, why).inFile(file).atLine(line), cause);
    }

    @Override
    public List<Problem> problems() {
        return List.of(problem);
    }
}
