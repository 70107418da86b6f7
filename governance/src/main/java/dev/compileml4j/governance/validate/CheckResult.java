package dev.compileml4j.governance.validate;

import dev.compileml4j.governance.Check;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The one implementation of {@link Check}. */
public record CheckResult(
        Check.Kind kind, Check.Status status, String summary, Map<String, Double> figures, List<String> findings)
        implements Check {
    public CheckResult {
        figures = Collections.unmodifiableMap(new LinkedHashMap<>(figures));
        findings = List.copyOf(findings);
    }
}
