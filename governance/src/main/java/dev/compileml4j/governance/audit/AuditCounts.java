package dev.compileml4j.governance.audit;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** How many lines an audit has met, and how deep it could go with them. */
public final class AuditCounts {
    private final Map<String, Long> byArtifact = new LinkedHashMap<>();
    private final Map<String, Long> shadowByArtifact = new LinkedHashMap<>();
    private String latestArtifact = "";
    private long decisions;
    private long withReasons;
    private long withContributions;
    private long replayed;
    private long shadow;

    public void countLine() {
        decisions++;
    }

    /** For a line whose artifact was found. */
    public void countArtifact(String hash) {
        byArtifact.merge(hash, 1L, Long::sum);
        latestArtifact = hash;
    }

    public void countExplained(boolean hasContributions) {
        withReasons++;
        withContributions += hasContributions ? 1 : 0;
    }

    public void countReplayed() {
        replayed++;
    }

    void countShadow(Optional<String> foundArtifact) {
        shadow++;
        foundArtifact.ifPresent(hash -> shadowByArtifact.merge(hash, 1L, Long::sum));
    }

    public Map<String, Long> shadowByArtifact() {
        return Collections.unmodifiableMap(new LinkedHashMap<>(shadowByArtifact));
    }

    public Map<String, Long> byArtifact() {
        return Collections.unmodifiableMap(new LinkedHashMap<>(byArtifact));
    }

    /** Empty text if no line's artifact was found. */
    public String latestArtifact() {
        return latestArtifact;
    }

    public long decisions() {
        return decisions;
    }

    public long withReasons() {
        return withReasons;
    }

    public long withContributions() {
        return withContributions;
    }

    public long replayed() {
        return replayed;
    }

    public long shadow() {
        return shadow;
    }
}
