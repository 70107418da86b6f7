package dev.compileml4j.spark;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.output.Detail;
import java.io.Serializable;

/** All that a task needs in order to decide rows. */
record Settings(SharedArtifact artifact, Detail detail, int topK, InputRules rules, Audience audience)
        implements Serializable {

    Features features() {
        return ArtifactContent.of(artifact.decider().artifact()).features();
    }

    Settings withOutput(Detail newDetail, int newTopK) {
        return new Settings(artifact, newDetail, newTopK, rules, audience);
    }

    Settings with(InputRules newRules) {
        return new Settings(artifact, detail, topK, newRules, audience);
    }

    Settings with(Audience newAudience) {
        return new Settings(artifact, detail, topK, rules, newAudience);
    }
}
