package dev.compileml4j.scoring.output;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.scoring.scan.ScoredBlock;

/** How much of a decision is written. Each level includes the one before. */
public enum Detail {
    SCORE,
    REASONS,
    CONTRIBUTIONS;

    Json.Obj payload(Artifact artifact, ScoredBlock block, int row) {
        return this == SCORE
                ? Artifacts.internals(artifact).payload(block.score(row))
                : Artifacts.internals(artifact).payload(block.decision(row), this == CONTRIBUTIONS);
    }
}
