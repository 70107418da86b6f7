package dev.compileml4j.governance.fairness;

import dev.compileml4j.governance.measure.ActionRates;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import java.util.List;
import java.util.Optional;

/**
 * How one group fares at the line. In the figures of reasons, errors and near rows, a referred row counts as declined.
 *
 * @param meanPoints the mean raw score, unclamped, on the display scale
 * @param impactRatio the adverse impact ratio: its approval rate over the reference group's. Empty for that group
 *     itself, and when nobody in that group is approved
 * @param scoreGap its mean raw score less the reference group's; empty for that group itself
 * @param justApproved its rows within the near margin under the cutoff
 * @param justDeclined its rows at the cutoff, or less than the near margin over it
 * @param reasons the adverse reasons that its declined rows are given, the most frequent first
 * @param noticeCodes the same for the codes of their notices; empty unless the line is the policy's
 * @param outcomes empty when none of its rows has an outcome
 */
public record Group(
        String name,
        double meanPoints,
        double meanPd,
        ActionRates actions,
        Optional<Interval> impactRatio,
        Optional<ScoreGap> scoreGap,
        Proportion justApproved,
        Proportion justDeclined,
        List<Reason> reasons,
        List<NoticeCode> noticeCodes,
        Optional<ErrorRates> outcomes) {
    public Proportion approved() {
        return actions.approved();
    }

    public long rows() {
        return approved().total();
    }

    /**
     * How often a feature is an adverse reason, out of the group's declined rows.
     *
     * @param given at any rank
     * @param first as the strongest
     */
    public record Reason(String feature, String label, String code, Proportion given, Proportion first) {}

    /** How often a code is in a notice, at any rank and as the first, out of the group's notices. */
    public record NoticeCode(String code, Proportion given, Proportion first) {}

    /**
     * The group's errors and calibration, over its rows that have an outcome.
     *
     * @param goodsDeclined out of its good rows
     * @param badsApproved out of its bad rows
     * @param badAmongApproved out of its approved rows
     */
    public record ErrorRates(
            Proportion goodsDeclined,
            Proportion badsApproved,
            Proportion badAmongApproved,
            CalibrationSummary calibration) {}
}
