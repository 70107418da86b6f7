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

    TaskSettings withOutput(Detail newDetail, int newTopK) {
        return new TaskSettings(artifact, newDetail, newTopK, rules, style);
    }

    TaskSettings with(InputRules newRules) {
        return new TaskSettings(artifact, detail, topK, newRules, style);
    }

    TaskSettings with(MessageStyle newStyle) {
        return new TaskSettings(artifact, detail, topK, rules, newStyle);
    }
}
