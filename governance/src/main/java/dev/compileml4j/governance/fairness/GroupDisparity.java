package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.scan.ApprovalLine;
import java.util.List;
import java.util.Optional;

/**
 * How the groups in one column fare at a cutoff, with every figure of the JSON and the report.
 *
 * @param nearPoints how far to each side of the end of approval counts as near it
 * @param referenceGroup the name of the group that the others are compared with
 * @param groupIsModelInput whether the artifact reads the group column
 * @param groups ranges from the lowest, and others from the largest
 */
public record GroupDisparity(
        String groupColumn,
        ApprovalLine line,
        long nearPoints,
        String referenceGroup,
        boolean groupIsModelInput,
        List<Group> groups,
        Optional<String> weightColumn,
        List<Problem> problems) {
    /** To be shown wherever the figures are. */
    public static final String CAVEAT = "This is evidence, not a certificate of fairness or of compliance. It describes"
            + " these rows at this cutoff, and does not say why groups differ or whether a difference is lawful.";

    /** To be shown wherever the figures are, if the line has a referral zone. */
    public static final String REFERRALS =
            "A referred row is not approved. In the figures of errors, reasons and rows near"
                    + " the line, it counts as declined.";
}
