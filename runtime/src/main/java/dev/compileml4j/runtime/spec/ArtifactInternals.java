package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.json.Json;

/**
 * What a loaded artifact offers the other modules beyond its public interface. The public package stands above this
 * one, so its types are parameters here; {@code Artifacts.internals} fills them in.
 *
 * @param <S> a score
 * @param <D> a decision
 */
public interface ArtifactInternals<S, D> {
    Json.Obj document();

    ArtifactContent content();

    /** A score of these integers, for a caller that works them out itself. */
    S score(long rawMicro, long latentMicro, long latentInt, int bandIndex, int pdPpm);

    /** The JSON payload with no explanation. */
    Json.Obj payload(S score);

    Json.Obj payload(D decision, boolean withContributions);
}
