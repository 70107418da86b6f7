package dev.compileml4j.export.parity;

import dev.compileml4j.export.parity.RecordSearch.Goal;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Records that exercise a policy, in the form of the {@link ParityRows}. They are searched for, since a row shows a
 * sentence only if it is not approved and that reason is among its largest.
 */
public final class PolicyRows {
    private static final int MOST_STEPS_A_GOAL = 400;
    private static final int FEWEST_STEPS_A_GOAL = 4;
    /** Steps times features, for one list of goals. It bounds the time that a wide model takes. */
    private static final long WORK = 2_000_000;

    private PolicyRows() {}

    /**
     * Records that score on and beside each cutoff; none without a policy, and none that is refused.
     *
     * @param notices whether to add records for each sentence, for each value at which the sentence changes, for the
     *     fifth reason, and for the notices that have nothing adverse
     */
    public static List<List<Object>> of(Artifact artifact, boolean notices) {
        ArtifactContent content = Artifacts.content(artifact);
        if (content.policy().isEmpty()) {
            return List.of();
        }
        List<List<ParityField>> columns = ParityRows.distinctFields(content);
        if (columns.stream().anyMatch(List::isEmpty)) {
            return List.of();
        }
        RecordSearch search = new RecordSearch(artifact, columns);
        Set<List<Object>> records = new LinkedHashSet<>();
        List<Goal> noticeGoals = notices ? new NoticeGoals(content, columns).all() : List.of();
        for (List<Goal> goals : List.of(scoreGoals(content), noticeGoals)) {
            long share =
                    WORK / Math.max(1, (long) goals.size() * content.features().count());
            int steps = (int) Math.min(Math.max(share, FEWEST_STEPS_A_GOAL), MOST_STEPS_A_GOAL);
            goals.forEach(goal -> search.find(goal, steps).ifPresent(records::add));
        }
        return List.copyOf(records);
    }

    private static List<Goal> scoreGoals(ArtifactContent content) {
        PolicyRules policy = content.policy().orElseThrow();
        return LongStream.of(policy.referFrom(), policy.cutoff())
                .flatMap(cutoff -> LongStream.rangeClosed(cutoff - 1, cutoff + 1))
                .filter(latent -> latent >= 0 && latent <= content.scale())
                .distinct()
                .mapToObj(latent -> scoring(latent, content.ratio()))
                .toList();
    }

    private static Goal scoring(long latentInt, long ratio) {
        return trial -> trial.batch().latentInt(trial.row()) == latentInt
                ? 0
                : Math.abs(trial.batch().rawMicro(trial.row()) - latentInt * ratio);
    }
}
