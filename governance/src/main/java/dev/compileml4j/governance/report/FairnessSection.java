package dev.compileml4j.governance.report;

import dev.compileml4j.governance.fairness.Group;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.stats.inference.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How groups fare at a cutoff. */
final class FairnessSection {
    /** Every group is in the tables. Only the largest have charts. */
    private static final int GROUPS_CHARTED = 6;

    private static final int REASONS_SHOWN = 3;

    private FairnessSection() {}

    static Section of(GroupDisparity comparison) {
        List<Group> groups = comparison.groups();
        Section section = new Section("fairness", "Fairness")
                .lead("The groups in “" + comparison.groupColumn() + "”. " + LineWords.of(comparison.line())
                        + " The adverse impact ratio is a group’s approval rate over that of “"
                        + comparison.referenceGroup() + "”. Brackets hold 95% intervals.")
                .warning(GroupDisparity.CAVEAT);
        if (comparison.groupIsModelInput()) {
            section.warning("The group column is one of the model’s inputs.");
        }
        section.table(approvals(comparison));
        if (comparison.line().refers()) {
            section.note(GroupDisparity.REFERRALS);
        }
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
        return comparison.line().fromPolicy()
                ? section.heading("The codes that notices give most")
                        .table(reasons(groups, "notices that give", FairnessSection::noticeCodes))
                : section.heading("The reasons that declined rows are given most")
                        .table(reasons(groups, "declined rows that are given", FairnessSection::adverseReasons));
    }

    private static HtmlTable approvals(GroupDisparity comparison) {
        String near = Numerals.count(comparison.nearPoints(), "point");
        HtmlTable table = new HtmlTable("<Group", "Rows", "Mean raw score", "Approved");
        boolean refers = comparison.line().refers();
        if (refers) {
            List.of("Referred", "Declined").forEach(heading -> table.column(heading, false));
        }
        List.of(
                        "Adverse impact ratio",
                        "Within " + near + ", approved",
                        "Within " + near + (refers ? ", not approved" : ", declined"))
                .forEach(heading -> table.column(heading, false));
        for (Group group : comparison.groups()) {
            String none = group.name().equals(comparison.referenceGroup()) ? "reference" : Numerals.NONE;
            List<String> cells = new ArrayList<>(List.of(
                    group.name(),
                    Numerals.whole(group.rows()),
                    Numerals.fixed(group.meanPoints(), 2),
                    Numerals.withInterval(group.approved())));
            if (refers) {
                cells.add(Numerals.share(group.actions().referred()));
                cells.add(Numerals.share(group.actions().declined()));
            }
            cells.addAll(List.of(
                    group.impactRatio().map(FairnessSection::ratio).orElse(none),
                    Numerals.share(group.justApproved()),
                    Numerals.share(group.justDeclined())));
            table.row(cells.toArray(String[]::new));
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

    private static Stream<String> adverseReasons(Group group) {
        return group.reasons().stream().map(reason -> reason.label() + " " + Numerals.share(reason.given()));
    }

    private static Stream<String> noticeCodes(Group group) {
        return group.noticeCodes().stream().map(code -> code.code() + " " + Numerals.share(code.given()));
    }

    private static HtmlTable reasons(List<Group> groups, String whole, Function<Group, Stream<String>> mostGiven) {
        HtmlTable table = new HtmlTable("<Group", "<Reasons, with the share of the group’s " + whole + " each");
        for (Group group : groups) {
            String reasons = mostGiven.apply(group).limit(REASONS_SHOWN).collect(Collectors.joining(" · "));
            table.row(group.name(), reasons.isEmpty() ? Numerals.NONE : reasons);
        }
        return table;
    }
}
