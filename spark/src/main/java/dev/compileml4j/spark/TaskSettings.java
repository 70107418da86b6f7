package dev.compileml4j.spark;

import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.output.Detail;
import java.io.Serializable;

/** All that a task needs in order to decide rows. */
record TaskSettings(SharedArtifact artifact, Detail detail, int topK, InputRules rules, MessageStyle style)
        implements Serializable {

    Features features() {
        return Artifacts.content(artifact.decider().artifact()).features();
    }
}
