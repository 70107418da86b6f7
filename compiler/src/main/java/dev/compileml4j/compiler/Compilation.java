package dev.compileml4j.compiler;

import dev.compileml4j.runtime.Artifact;
import java.util.List;

/** What a compilation or a recalibration made. Immutable. */
public final class Compilation {
    private final Artifact artifact;
    private final List<String> warnings;
    private final String summary;

    Compilation(Artifact artifact, List<String> warnings, String summary) {
        this.artifact = artifact;
        this.warnings = List.copyOf(warnings);
        this.summary = summary;
    }

    /** Sealed, and not yet saved. Its metadata holds the summary's main figures for programs to read. */
    public Artifact artifact() {
        return artifact;
    }

    /** What the modeller should look at before trusting the artifact. */
    public List<String> warnings() {
        return warnings;
    }

    /** Plain text for people, such as the accuracy, the bands and the hash. Its layout may change. */
    public String summary() {
        return summary;
    }
}
