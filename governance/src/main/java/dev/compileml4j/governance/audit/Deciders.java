package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import java.util.HashMap;
import java.util.Map;

/** One artifact's deciders, for each number of reasons that a log asks for. Thread-safe. */
public final class Deciders {
    private static final int MOST_HELD = 8;

    private final Decider given;
    private final Map<Integer, Decider> byTopK = new HashMap<>();

    public Deciders(Decider given) {
        this.given = given;
    }

    public Decider given() {
        return given;
    }

    public Artifact artifact() {
        return given.artifact();
    }

    /** With the artifact's own number of reasons. */
    Decider own() {
        return withTopK(Artifacts.content(artifact()).topK());
    }

    public synchronized Decider withTopK(int reasons) {
        if (byTopK.size() > MOST_HELD) {
            byTopK.clear();
        }
        return reasons == given.topK() ? given : byTopK.computeIfAbsent(reasons, given::withTopK);
    }
}
