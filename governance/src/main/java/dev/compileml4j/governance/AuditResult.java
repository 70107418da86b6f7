package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.measure.MeasureJson;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.scoring.scan.OddColumn;
import java.util.List;

/** The one implementation of {@link Audit}. */
record AuditResult(
        String artifactHash,
        long decisions,
        long withReasons,
        long withContributions,
        long replayed,
        long differing,
        List<OddColumn> broken,
        List<Problem> problems,
        List<String> warnings)
        implements Audit {
    AuditResult {
        broken = List.copyOf(broken);
        problems = List.copyOf(problems);
        warnings = List.copyOf(warnings);
    }

    @Override
    public boolean passed() {
        return decisions > 0 && differing == 0;
    }

    @Override
    public List<BrokenColumn> brokenFeed() {
        return BrokenColumn.of(broken);
    }

    Json.Obj toJson() {
        return Json.object()
                .with("artifact_hash", artifactHash)
                .with("passed", passed())
                .with("broken_feed", Json.array(broken, MeasureJson::of))
                .with("decisions", decisions)
                .with("with_reasons", withReasons)
                .with("with_contributions", withContributions)
                .with("replayed", replayed)
                .with("differing", differing)
                .with("warnings", Json.array(warnings, Json::of));
    }
}
