package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.json.Json;

/** A checked document whose hash is right. The whole of it is kept, so that unknown fields survive a save. */
public record SealedDocument(Json.Obj json, ArtifactContent content, String hash) {
    public static final String HASH_FIELD = "artifact_hash";
}
