package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.Audit;
import dev.compileml4j.governance.BrokenColumn;
import dev.compileml4j.governance.stats.MeasureJson;
import dev.compileml4j.runtime.json.Json;
import java.util.List;

/** The one implementation of {@link Audit}. */
public record AuditResult(
        String artifactHash,
        long decisions,
        long withReasons,
        long withContributions,
        long replayed,
        long differing,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements Audit {
    public AuditResult {
        brokenFeed = List.copyOf(brokenFeed);
        problems = List.copyOf(problems);
        warnings = List.copyOf(warnings);
    }

    @Override
    public boolean passed() {
        return decisions > 0 && differing == 0;
    }

    public Json.Obj toJson() {
        return Json.object()
                .with("artifact_hash", artifactHash)
                .with("passed", passed())
                .with("broken_feed", Json.array(brokenFeed, MeasureJson::of))
                .with("decisions", decisions)
                .with("with_reasons", withReasons)
                .with("with_contributions", withContributions)
                .with("replayed", replayed)
                .with("differing", differing)
                .with("warnings", Json.array(warnings, Json::of));
    }
}
