package dev.compileml4j.governance.report;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.compare.Exhibit;
import dev.compileml4j.governance.fairness.AgeFinding;
import dev.compileml4j.governance.fairness.FairnessAccount;
import dev.compileml4j.governance.fairness.Group;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.fairness.ProxyRanking;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.stats.inference.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How groups fare at a cutoff, which inputs are proxies, and the age-62 rule. */
public final class FairnessSection {
    /** Every group is in the tables. Only the first have charts. */
    private static final int GROUPS_CHARTED = 6;

    private static final int REASONS_SHOWN = 3;

    private FairnessSection() {}

    /**
     * Makes the section, unless it would be empty.
     *
     * @param absentProhibited the prohibited columns that the table lacks
     * @param ageInputs the inputs whose names suggest an age
     */
    public static Optional<Section> of(
            Optional<GroupDisparity> groups,
            List<ProxyRanking> screens,
            List<String> absentProhibited,
            Optional<AgeFinding> age,
            List<String> ageInputs) {
        if (groups.isEmpty() && screens.isEmpty() && age.isEmpty()) {
            return Optional.empty();
        }
        Section section = new Section("fairness", "Fairness");
        groups.ifPresentOrElse(
                found -> addGroups(section, found),
                () -> section.lead(
                                "No groups are compared, which takes a column of groups and a cutoff or a policy. What follows is evidence, not a certificate of fairness or of compliance.")
                        .notExamined("how groups of applicants fare"));
        for (ProxyRanking screen : screens) {
            add(section, FairnessAccount.exhibit(screen), Optional.empty());
            FairnessAccount.proxies(screen).ifPresent(section::review);
        }
        screens.stream().findFirst().map(FairnessAccount::method).ifPresent(section::note);
        if (!absentProhibited.isEmpty()) {
            section.notExamined("proxies of " + Records.quote(absentProhibited) + ", which the table lacks");
        }
        age.ifPresent(found -> addAgeRule(section, found));
        if (age.isEmpty() && !ageInputs.isEmpty()) {
            section.notExamined("the age-62 rule, though the inputs include " + Records.quote(ageInputs));
        }
        return Optional.of(section);
    }

    private static void addAgeRule(Section section, AgeFinding age) {
        add(section, FairnessAccount.exhibit(age), Optional.of(age.summary()));
        age.breach()
                .ifPresent(breach -> Stream.of(breach.younger(), breach.older())
                        .forEach(applicant -> section.add(Tag.of("p")
                                .with("class", "note")
                                .with("style", "overflow-wrap: anywhere")
                                .add(Tag.of("code", applicant.recordJson())))));
        switch (age.standing()) {
            case REFUTED -> section.mustAct(age.summary() + " The rule is that of Regulation B, in the United States.");
            case NOT_PROVED, HOLDS_FOR_WHOLE_YEARS -> section.review(age.summary());
            case HOLDS, NOT_AN_INPUT -> {}
        }
    }

    private static void add(Section section, Exhibit exhibit, Optional<String> verdict) {
        section.heading(exhibit.title());
        verdict.ifPresent(text -> section.add(Tag.of("p", text)));
        if (!exhibit.rows().isEmpty()) {
            HtmlTable table = new HtmlTable(exhibit.headings().toArray(String[]::new));
            exhibit.rows().forEach(row -> table.row(row.toArray(String[]::new)));
            section.table(table);
        }
        exhibit.notes().forEach(section::note);
    }

    private static void addGroups(Section section, GroupDisparity comparison) {
        List<Group> groups = comparison.groups();
        FairnessAccount.adverseImpact(comparison).ifPresent(section::review);
        section.lead("The groups in “" + comparison.groupColumn() + "”. " + LineWords.of(comparison.line())
                        + " The adverse impact ratio is a group’s approval rate over that of “"
                        + comparison.referenceGroup() + "”. Brackets hold 95% intervals."
                        + comparison
                                .weightColumn()
                                .map(column -> " Every figure but the rows is weighted by “" + column + "”.")
                                .orElse(""))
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
            section.note("These are the first groups. The fairness command splits the gap of every one.");
        }
        if (comparison.line().fromPolicy()) {
            section.heading("The codes that notices give most")
                    .table(reasons(groups, "notices that give", FairnessSection::noticeCodes));
        } else {
            section.heading("The reasons that declined rows are given most")
                    .table(reasons(groups, "declined rows that are given", FairnessSection::adverseReasons));
        }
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
