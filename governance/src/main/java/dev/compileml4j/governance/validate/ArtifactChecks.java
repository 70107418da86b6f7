package dev.compileml4j.governance.validate;

import dev.compileml4j.model.monotone.Monotonicity;
import dev.compileml4j.model.monotone.Verdict;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Model;
import java.util.List;
import java.util.Map;

/** Checks 1 and 9, which need nothing but the artifact. */
public final class ArtifactChecks {
    private ArtifactChecks() {}

    /** Loading has checked the hash and the structure once; this does so again on the text that a save would write. */
    public static CheckResult integrity(Artifact artifact, String saved) {
        try {
            Artifact reloaded = Artifact.parse(saved);
            if (!reloaded.equals(artifact) || !reloaded.toJson().equals(saved)) {
                return CheckResult.failed("The artifact changes when it is saved and loaded again.");
            }
        } catch (ArtifactException e) {
            return CheckResult.failed("Once saved, the artifact no longer loads: " + e.getMessage());
        }
        Model model = Artifacts.content(artifact).model();
        return new CheckResult.Builder()
                .figure("features", artifact.featureNames().size())
                .figure("trees", model.trees().size())
                .figure("depth", model.depth())
                .close(
                        CheckStatus.PASSED,
                        "The hash matches, the structure is sound, and both survive a save and a load.");
    }

    public static CheckResult monotoneConstraints(ArtifactContent content) {
        long declared = content.model().monotoneConstraints().stream()
                .filter(direction -> direction != 0)
                .count();
        if (declared == 0) {
            return CheckResult.skipped("The artifact declares no direction.");
        }
        Verdict verdict = Monotonicity.verify(content);
        CheckStatus status = verdict instanceof Verdict.Holds ? CheckStatus.PASSED : CheckStatus.FAILED;
        return new CheckResult(status, verdict.message(), Map.of("constrained_features", (double) declared), List.of());
    }
}
