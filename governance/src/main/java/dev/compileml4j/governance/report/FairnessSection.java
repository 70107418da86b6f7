package dev.compileml4j.governance.report;

import dev.compileml4j.governance.Estimate;
import dev.compileml4j.governance.fairness.ComparisonResult;
import dev.compileml4j.governance.fairness.Group;
import dev.compileml4j.governance.report.markup.Element;
import dev.compileml4j.governance.report.markup.Figures;
import dev.compileml4j.governance.report.markup.Table;
import java.util.List;
import java.util.stream.Collectors;

/** How groups fare at a cutoff. */
final class FairnessSection {
    /** Every group is in the tables. Only the largest have charts. */
    private static final int GROUPS_CHARTED = 6;

    private static final int REASONS_SHOWN = 3;

    private FairnessSection() {}

    static Section of(ComparisonResult comparison) {
        List<Group> groups = comparison.groups();
        Section section = new Section("fairness", "Fairness")
                .lead("The groups in “" + comparison.groupColumn() + "”, when a score under "
                        + Figures.whole(comparison.cutoff())
                        + " is approved. The adverse impact ratio is a group’s approval rate over that of “"
                        + comparison.referenceGroup() + "”. Brackets hold 95% intervals.")
                .warning(ComparisonResult.CAVEAT);
        if (comparison.groupIsModelInput()) {
            section.warning("The group column is one of the model’s inputs.");
        }
        section.table(approvals(comparison));
        if (groups.stream().anyMatch(group -> group.outcomes().isPresent())) {
            section.heading("Errors and calibration").table(errors(groups));
        }
        List<Element> gaps = groups.stream()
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

    private static Table approvals(ComparisonResult comparison) {
        String near = Figures.count(comparison.nearPoints(), "point");
        Table table = new Table(
                "<Group",
                "Rows",
                "Mean raw score",
                "Approved",
                "Adverse impact ratio",
                "Within " + near + ", approved",
                "Within " + near + ", declined");
        for (Group group : comparison.groups()) {
            String none = group.name().equals(comparison.referenceGroup()) ? "reference" : Figures.NONE;
            table.row(
                    group.name(),
                    Figures.whole(group.rows()),
                    Figures.fixed(group.meanPoints(), 2),
                    Rates.withInterval(group.approved()),
                    group.impactRatio().map(FairnessSection::ratio).orElse(none),
                    Rates.share(group.justApproved()),
                    Rates.share(group.justDeclined()));
        }
        return table;
    }

    private static String ratio(Estimate ratio) {
        return Figures.fixed(ratio.value(), 3) + " (" + Figures.fixed(ratio.lower(), 3) + "–"
                + Figures.fixed(ratio.upper(), 3) + ")";
    }

    private static Table errors(List<Group> groups) {
        Table table = new Table(
                "<Group", "Good rows declined", "Bad rows approved", "Bad among approved", "Mean PD", "Bad rate");
        for (Group group : groups) {
            group.outcomes()
                    .ifPresent(outcomes -> table.row(
                            group.name(),
                            Rates.withInterval(outcomes.goodsDeclined()),
                            Rates.withInterval(outcomes.badsApproved()),
                            Rates.withInterval(outcomes.badAmongApproved()),
                            Figures.percent(outcomes.calibration().predicted(), 1),
                            Rates.withInterval(outcomes.calibration().observed())));
        }
        return table;
    }

    private static Table reasons(List<Group> groups) {
        Table table = new Table("<Group", "<Reasons, with the share of the group’s declined rows that are given each");
        for (Group group : groups) {
            String reasons = group.reasons().stream()
                    .limit(REASONS_SHOWN)
                    .map(reason -> reason.label() + " " + Rates.share(reason.given()))
                    .collect(Collectors.joining(" · "));
            table.row(group.name(), reasons.isEmpty() ? Figures.NONE : reasons);
        }
        return table;
    }
}
