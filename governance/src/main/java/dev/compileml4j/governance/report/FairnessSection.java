package dev.compileml4j.governance.report;

import dev.compileml4j.governance.fairness.Group;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.stats.inference.Interval;
import java.util.List;
import java.util.stream.Collectors;

/** How groups fare at a cutoff. */
final class FairnessSection {
    /** Every group is in the tables. Only the largest have charts. */
    private static final int GROUPS_CHARTED = 6;

    private static final int REASONS_SHOWN = 3;

    private FairnessSection() {}

    static Section of(GroupDisparity comparison) {
        List<Group> groups = comparison.groups();
        Section section = new Section("fairness", "Fairness")
                .lead("The groups in “" + comparison.groupColumn() + "”, when a score under "
                        + Numerals.whole(comparison.cutoff())
                        + " is approved. The adverse impact ratio is a group’s approval rate over that of “"
                        + comparison.referenceGroup() + "”. Brackets hold 95% intervals.")
                .warning(GroupDisparity.CAVEAT);
        if (comparison.groupIsModelInput()) {
            section.warning("The group column is one of the model’s inputs.");
        }
        section.table(approvals(comparison));
        if (groups.stream().anyMatch(group -> group.outcomes().isPresent())) {
            section.heading("Errors and calibration").table(errors(groups));
        }
        List<Tag> gaps = groups.stream()
                .flatMap(group -> group.scoreGap().stream()
                        .map(gap -> GapFigure.of(
                                "“" + group.name() + "” against “" + comparison.referenceGroup() + "”", gap)))
                .limit(GROUPS_CHARTED)
                .toList();
        section.twoAcross(gaps);
        if (gaps.size() < groups.size() - 1) {
            section.note("These are the largest groups. The fairness command splits the gap of every one.");
        }
        return section.heading("The reasons that declined rows are given most").table(reasons(groups));
    }

    private static HtmlTable approvals(GroupDisparity comparison) {
        String near = Numerals.count(comparison.nearPoints(), "point");
        HtmlTable table = new HtmlTable(
                "<Group",
                "Rows",
                "Mean raw score",
                "Approved",
                "Adverse impact ratio",
                "Within " + near + ", approved",
                "Within " + near + ", declined");
        for (Group group : comparison.groups()) {
            String none = group.name().equals(comparison.referenceGroup()) ? "reference" : Numerals.NONE;
            table.row(
                    group.name(),
                    Numerals.whole(group.rows()),
                    Numerals.fixed(group.meanPoints(), 2),
                    Numerals.withInterval(group.approved()),
                    group.impactRatio().map(FairnessSection::ratio).orElse(none),
                    Numerals.share(group.justApproved()),
                    Numerals.share(group.justDeclined()));
        }
        return table;
    }

    private static String ratio(Interval ratio) {
        return Numerals.fixed(ratio.value(), 3) + " (" + Numerals.fixed(ratio.lower(), 3) + "–"
                + Numerals.fixed(ratio.upper(), 3) + ")";
    }

    private static HtmlTable errors(List<Group> groups) {
        HtmlTable table = new HtmlTable(
                "<Group", "Good rows declined", "Bad rows approved", "Bad among approved", "Mean PD", "Bad rate");
        for (Group group : groups) {
            group.outcomes()
                    .ifPresent(outcomes -> table.row(
                            group.name(),
                            Numerals.withInterval(outcomes.goodsDeclined()),
                            Numerals.withInterval(outcomes.badsApproved()),
                            Numerals.withInterval(outcomes.badAmongApproved()),
                            Numerals.percent(outcomes.calibration().predicted(), 1),
                            Numerals.withInterval(outcomes.calibration().observed())));
        }
        return table;
    }

    private static HtmlTable reasons(List<Group> groups) {
        HtmlTable table =
                new HtmlTable("<Group", "<Reasons, with the share of the group’s declined rows that are given each");
        for (Group group : groups) {
            String reasons = group.reasons().stream()
                    .limit(REASONS_SHOWN)
                    .map(reason -> reason.label() + " " + Numerals.share(reason.given()))
                    .collect(Collectors.joining(" · "));
            table.row(group.name(), reasons.isEmpty() ? Numerals.NONE : reasons);
        }
        return table;
    }
}
