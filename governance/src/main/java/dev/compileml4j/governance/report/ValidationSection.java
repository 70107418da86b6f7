package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.governance.validate.CheckStatus;
import java.util.List;
import java.util.Locale;

/** The checks of {@code validate}, each with how it ended. */
final class ValidationSection {
    private static final int FINDINGS_SHOWN = 10;

    private ValidationSection() {}

    static Section of(ReportPage page) {
        HtmlTable table = new HtmlTable("<Check", "<Result", "<Evidence");
        page.checks()
                .forEach((heading, check) ->
                        table.row(List.of(Tag.of("b", heading), status(check.status()), evidence(check))));
        Section section = new Section("validation", "Validation");
        if (page.ranking().isEmpty()) {
            section.mustAct(
                    "Validation is incomplete: without both good and bad outcomes, nothing shows that the model ranks or that its PDs are right.");
        }
        page.checks().forEach((heading, check) -> raise(section, heading, check));
        String weights = page.evidence()
                .weightColumn()
                .map(column -> " Rows are weighted by “" + column + "”.")
                .orElse("");
        return section.lead(verdict(page)
                        + " A check fails when a fault is both material and beyond chance. An advisory is a smaller fault, or too"
                        + " little data to tell. A skipped check did not run, and says nothing about the model."
                        + weights)
                .table(table);
    }

    private static String verdict(ReportPage page) {
        if (page.count(CheckStatus.FAILED) > 0) {
            return "Validation failed, which should stop a deployment.";
        }
        return page.ranking().isEmpty()
                ? "Validation is incomplete for lack of outcomes, and is not an approval."
                : "No check failed.";
    }

    private static void raise(Section section, String heading, CheckResult check) {
        String account = check.summary()
                + check.findings().stream()
                        .findFirst()
                        .map(gravest -> " " + gravest)
                        .orElse("");
        switch (check.status()) {
            case FAILED -> section.mustAct("Check " + heading + " failed: " + account);
            case ADVISORY -> section.review("Check " + heading + ": " + account);
            case SKIPPED -> section.notExamined("check " + heading);
            case PASSED -> {}
        }
    }

    private static Tag status(CheckStatus status) {
        String name = status.name().toLowerCase(Locale.ROOT);
        return Tag.of("span", status.name().charAt(0) + name.substring(1)).with("class", "status " + name);
    }

    private static Tag evidence(CheckResult check) {
        Tag evidence = Tag.of("div", check.summary());
        List<Tag> findings = check.findings().stream()
                .limit(FINDINGS_SHOWN)
                .map(finding -> Tag.of("li", finding))
                .toList();
        Tag list = Tag.of("ul").addAll(findings);
        if (check.findings().size() > FINDINGS_SHOWN) {
            list.add(Tag.of("li", "There are more, which the validate command lists."));
        }
        return findings.isEmpty() ? evidence : evidence.add(list);
    }
}
