package dev.compileml4j.export.parity;

import dev.compileml4j.export.parity.RecordSearch.Goal;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Records that exercise a policy, in the form of the {@link ParityRows}. They are searched for, since a row shows a
 * sentence only if it is not approved and that reason is among its largest.
 */
public final class PolicyRows {
    private static final int ROUNDS = 3;
    private static final int MOST_STEPS_A_GOAL = 80;
    private static final int FEWEST_STEPS_A_GOAL = 4;
    /** Steps times features. It bounds the time that a wide model takes. */
    private static final long WORK_A_ROUND = 800_000;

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
        int features = content.features().count();
        Set<List<Object>> records = new LinkedHashSet<>(meeting(scoreGoals(content), search, features));
        if (notices) {
            records.addAll(meeting(new NoticeGoals(content, columns).all(), search, features));
        }
        return List.copyOf(records);
    }

    /** A goal that is missed is tried again, from where the others have led. */
    private static List<List<Object>> meeting(List<Goal> goals, RecordSearch search, int features) {
        List<List<Object>> records = new ArrayList<>();
        List<Goal> open = goals;
        for (int round = 0; round < ROUNDS; round++) {
            long share = WORK_A_ROUND / Math.max(1, (long) open.size() * features);
            int steps = (int) Math.min(Math.max(share, FEWEST_STEPS_A_GOAL), MOST_STEPS_A_GOAL);
            List<Goal> missed = new ArrayList<>();
            open.forEach(goal -> search.find(goal, steps).ifPresentOrElse(records::add, () -> missed.add(goal)));
            open = missed;
        }
        return records;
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
