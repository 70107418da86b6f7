package dev.compileml4j.governance.validate;

import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.Check.Status;
import dev.compileml4j.governance.stats.FeatureWords;
import dev.compileml4j.model.monotone.Monotonicity;
import dev.compileml4j.model.monotone.Verdict;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.ReasonEntry;

/** Checks 1, 8 and 9, which need nothing but the artifact. */
final class ArtifactChecks {
    private ArtifactChecks() {}

    /** Loading has checked the hash and the structure once; this does so again on what a save would write. */
    static Check integrity(Artifact artifact) {
        String saved = artifact.toJson();
        try {
            Artifact reloaded = Artifact.parse(saved);
            if (!reloaded.equals(artifact) || !reloaded.toJson().equals(saved)) {
                return brokenIntegrity("The artifact changes when it is saved and loaded again.");
            }
        } catch (ArtifactException e) {
            return brokenIntegrity("Once saved, the artifact no longer loads: " + e.getMessage());
        }
        Model model = ArtifactContent.of(artifact).model();
        return new Evidence(Kind.INTEGRITY)
                .figure("features", artifact.featureNames().size())
                .figure("trees", model.trees().size())
                .figure("depth", model.depth())
                .close(Status.PASSED, "The hash matches, the structure is sound, and both survive a save and a load.");
    }

    static Check brokenIntegrity(String cause) {
        return new Evidence(Kind.INTEGRITY).close(Status.FAILED, "%s", cause);
    }

    static Check reasonCoverage(ArtifactContent content, boolean required) {
        Evidence evidence = new Evidence(Kind.REASON_COVERAGE);
        int shown = 0;
        int covered = 0;
        FeatureWords words = new FeatureWords(content.features());
        for (int feature = 0; feature < content.features().count(); feature++) {
            ReasonEntry entry = content.reasons().get(content.features().names().get(feature));
            String name = words.column(feature);
            if (entry != null && entry.suppress()) {
                continue;
            }
            shown++;
            if (entry == null) {
                evidence.finding("%s has no entry.", name);
            } else {
                covered++;
                if (entry.code() == null || entry.negative() == null) {
                    evidence.finding("%s has an entry without a code or an adverse message.", name);
                }
            }
        }
        Status status = evidence.hasFindings() ? Status.ADVISORY : Status.PASSED;
        return evidence.figure("unsuppressed_features", shown)
                .figure("covered_features", covered)
                .figure("coverage", shown == 0 ? 1 : covered / (double) shown)
                .close(
                        required && covered < shown ? Status.FAILED : status,
                        "%d of %d unsuppressed features have an entry in the reason dictionary.%s",
                        covered,
                        shown,
                        evidence.hasFindings()
                                ? " Generic text, which is not fit for a notice to a customer, fills the gaps."
                                : "");
    }

    static Check monotoneConstraints(ArtifactContent content) {
        Evidence evidence = new Evidence(Kind.MONOTONE_CONSTRAINTS);
        long declared = content.model().monotoneConstraints().stream()
                .filter(direction -> direction != 0)
                .count();
        if (declared == 0) {
            return evidence.skipped("The artifact declares no direction.");
        }
        Verdict verdict = Monotonicity.verify(content);
        return evidence.figure("constrained_features", (double) declared)
                .close(verdict instanceof Verdict.Holds ? Status.PASSED : Status.FAILED, "%s", verdict.message());
    }
}
