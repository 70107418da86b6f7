package dev.compileml4j.governance.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.Artifact;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where the evidence takes approval to end.
 *
 * @param referFrom the lowest {@code latent_int} that is not approved; the cutoff, if there is no referral zone
 * @param cutoff the lowest that is declined
 * @param fromPolicy whether it is the artifact's own, and not one that the user stated
 */
public record ApprovalLine(long referFrom, long cutoff, boolean fromPolicy) {
    /** A stated cutoff overrides the whole policy, and so has no referral zone. Empty if there is neither. */
    public static Optional<ApprovalLine> of(Artifact artifact, OptionalLong stated) {
        return stated.isPresent()
                ? Optional.of(new ApprovalLine(stated.getAsLong(), stated.getAsLong(), false))
                : artifact.policy().map(policy -> new ApprovalLine(policy.referFrom(), policy.cutoff(), true));
    }

    public boolean refers() {
        return referFrom < cutoff;
    }

    public boolean approves(long latentInt) {
        return latentInt < referFrom;
    }

    public boolean declines(long latentInt) {
        return latentInt >= cutoff;
    }

    /** The action of which this is the lowest score, if it is the line's cutoff or the start of its referral zone. */
    public Optional<Action> startingAt(long latentInt) {
        if (latentInt == cutoff) {
            return Optional.of(Action.DECLINE);
        }
        return latentInt == referFrom ? Optional.of(Action.REFER) : Optional.empty();
    }

    /** A warning if all rows fall on one side, as when points were given for a score. */
    public Optional<Problem> warningIfOneSided(long approvedRows, long rows, long scale) {
        if (approvedRows > 0 && approvedRows < rows) {
            return Optional.empty();
        }
        String none = refers() ? " approves no row." : " declines every row.";
        return Optional.of(Problem.of(
                EvidenceCode.CUTOFF_DECIDES_NOTHING,
                (fromPolicy ? "the artifact's policy" : "a cutoff of " + cutoff)
                        + (approvedRows == 0 ? none : " approves every row.")
                        + " A row is approved when its latent_int, which runs from 0 to " + scale
                        + " as risk rises, is under " + (fromPolicy ? String.valueOf(referFrom) : "the cutoff")));
    }
}
