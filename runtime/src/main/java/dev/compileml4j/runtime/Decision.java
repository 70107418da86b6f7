package dev.compileml4j.runtime;

import dev.compileml4j.runtime.json.JsonWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A score with its explanation. Immutable. These integers always reconcile:
 *
 * <pre>
 * 2 * (score().rawMicro() - baselineMicro()) == sum of impactHalfMicro over contributions() + residualHalfMicro()
 * </pre>
 */
@SuppressWarnings("exports") // Callers need not have the nullness annotations.
public final class Decision {
    private final Decider decider;
    private final Score score;
    private final long[] halfMicro;
    private final long[] impacts;
    private final List<Reason> adverse;
    private final List<Reason> favorable;
    private final List<NoticeReason> notice;

    Decision(
            Decider decider,
            Score score,
            long[] halfMicro,
            long[] impacts,
            int[] adverse,
            int[] favorable,
            List<NoticeReason> notice) {
        this.decider = decider;
        this.score = score;
        this.halfMicro = halfMicro;
        this.impacts = impacts;
        this.adverse = decider.reasons(adverse, halfMicro, impacts);
        this.favorable = decider.reasons(favorable, halfMicro, impacts);
        this.notice = notice;
    }

    /** The score, band and probability of default. */
    public Score score() {
        return score;
    }

    /** The hash of the artifact that made this decision. */
    public String artifactHash() {
        return decider.artifact().hash();
    }

    /** The raw score of the artifact's baseline row, which contributions are measured from. */
    public long baselineMicro() {
        return decider.baselineMicro();
    }

    /** What the contributions leave unexplained. Zero unless the artifact has trees deeper than 2. */
    public long residualHalfMicro() {
        return 2 * (score.rawMicro() - baselineMicro())
                - Arrays.stream(halfMicro).sum();
    }

    /** The features that raised the risk most, strongest first, without suppressed ones. */
    public List<Reason> adverseReasons() {
        return adverse;
    }

    /** The features that lowered the risk most, strongest first, without suppressed ones. */
    public List<Reason> favorableReasons() {
        return favorable;
    }

    /**
     * The principal reasons to tell an applicant who was referred or declined, largest first; there is at least one. The
     * list is empty for an approval, and if the artifact has no {@link Artifact#policy}.
     */
    public List<NoticeReason> notice() {
        return notice;
    }

    /** Every feature's contribution, suppressed ones too, in the order of {@link Artifact#featureNames}. */
    public List<Contribution> contributions() {
        List<String> names = decider.artifact().featureNames();
        return IntStream.range(0, names.size())
                .mapToObj(j -> new Contribution(j, names.get(j), halfMicro[j], impacts[j]))
                .toList();
    }

    /** The decision payload with its contributions, on one line. A {@link DecisionLog} stores it with its record. */
    public String toJson() {
        return JsonWriter.compact(Payload.of((SealedArtifact) decider.artifact(), this, true));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Decision that
                && artifactHash().equals(that.artifactHash())
                && score.equals(that.score)
                && Arrays.equals(halfMicro, that.halfMicro)
                && Arrays.equals(impacts, that.impacts)
                && adverse.equals(that.adverse)
                && favorable.equals(that.favorable)
                && notice.equals(that.notice);
    }

    @Override
    public int hashCode() {
        return Objects.hash(artifactHash(), score, Arrays.hashCode(halfMicro));
    }

    @Override
    public String toString() {
        return toJson();
    }
}
