package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.log.ChainLink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The one implementation of {@link Audit}.
 *
 * @param listsArtifacts false where {@code artifactHash} says it all: for bare payloads and one artifact
 */
record AuditResult(
        String artifactHash,
        Map<String, Long> artifacts,
        Map<String, Long> shadowByArtifact,
        boolean listsArtifacts,
        long decisions,
        long withReasons,
        long withContributions,
        long replayed,
        long shadow,
        long differing,
        Optional<ChainLink> first,
        Optional<ChainLink> last,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements Audit {
    @Override
    public boolean passed() {
        return decisions > 0 && differing == 0;
    }

    @Override
    public OptionalLong firstSeq() {
        return first.stream().mapToLong(ChainLink::seq).findFirst();
    }

    @Override
    public OptionalLong lastSeq() {
        return last.stream().mapToLong(ChainLink::seq).findFirst();
    }

    @Override
    public Optional<String> lastHash() {
        return last.map(ChainLink::hash);
    }

    Json.Obj toJson() {
        Json.Obj json = Json.object()
                .with("artifact_hash", artifactHash)
                .with("passed", passed())
                .with("broken_feed", Json.array(brokenFeed, MeasureJson::of))
                .with("decisions", decisions)
                .with("with_reasons", withReasons)
                .with("with_contributions", withContributions)
                .with("replayed", replayed)
                .with("differing", differing);
        if (listsArtifacts) {
            json = json.with(
                    "artifacts",
                    Json.array(
                            artifacts.entrySet(),
                            each -> Json.object()
                                    .with("artifact_hash", each.getKey())
                                    .with("decisions", each.getValue())
                                    .with("shadow", shadowByArtifact.getOrDefault(each.getKey(), 0L))));
        }
        if (first.isPresent() && last.isPresent()) {
            json = json.with("shadow", shadow)
                    .with("first_seq", first.get().seq())
                    .with("last_seq", last.get().seq())
                    .with("last_hash", last.get().hash());
        }
        return json.with("warnings", Json.array(warnings, Json::of));
    }
}
