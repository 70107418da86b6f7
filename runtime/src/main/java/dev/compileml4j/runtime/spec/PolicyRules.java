package dev.compileml4j.runtime.spec;

import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * Which scores are approved, referred and declined, and how the notice is made up for those that are not approved.
 *
 * @param cutoff the lowest {@code latent_int} that is declined
 * @param referFrom the lowest that is not approved; the cutoff, if there is no referral zone
 * @param reference where the stored references came from. No decision is computed from it
 * @param reasons one for each code; on a tie the earlier is given first
 * @param fifth the position of the reason that is added after the principal ones whenever it counts
 * @param lastResort what a notice says if no reason can be given, as when only a suppressed column is adverse
 */
public record PolicyRules(
        long cutoff,
        long referFrom,
        Reference reference,
        List<NoticeRule> reasons,
        OptionalInt fifth,
        LastResort lastResort) {
    /** The name of the artifact's field. */
    public static final String FIELD = "policy";

    /** The name of the action in a payload and in a table. */
    public static final String ACTION_FIELD = "action";

    /** The name of the notice in a payload. */
    public static final String NOTICE_FIELD = "notice";

    /** The most reasons in a notice, before the fifth. */
    public static final int PRINCIPAL_REASONS = 4;

    /** Holds the version. A field without it is another tool's, and means nothing here. */
    static final String MARKER = "compileml4j_policy";

    static final int VERSION = 1;

    /** Whom an applicant is compared with. */
    public enum Reference {
        AVERAGE,
        CUTOFF,
        BEST;

        public String spelling() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A reason that names no column, and has the size 0. */
    public record LastResort(String code, String message, boolean generated) {}

    public PolicyRules {
        reasons = List.copyOf(reasons);
    }

    /** The most reasons that one notice can have. */
    public int ranks() {
        return PRINCIPAL_REASONS + (fifth.isPresent() ? 1 : 0);
    }

    public List<NoticePart> parts() {
        return reasons.stream().flatMap(reason -> reason.parts().stream()).toList();
    }
}
