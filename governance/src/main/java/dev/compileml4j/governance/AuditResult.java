package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.runtime.json.Json;
import java.util.List;

/** The one implementation of {@link Audit}. */
record AuditResult(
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
    @Override
    public boolean passed() {
        return decisions > 0 && differing == 0;
    }

    Json.Obj toJson() {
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
