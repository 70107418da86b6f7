package dev.compileml4j.governance;

import dev.compileml4j.governance.validate.CheckResult;
import java.util.List;
import java.util.Map;

/** The one implementation of {@link Check}: a result, and the kind of check that gave it. */
record NumberedCheck(
        Check.Kind kind, Check.Status status, String summary, Map<String, Double> figures, List<String> findings)
        implements Check {
    static Check of(Check.Kind kind, CheckResult result) {
        Check.Status status = Check.Status.valueOf(result.status().name());
        return new NumberedCheck(kind, status, result.summary(), result.figures(), result.findings());
    }
}
