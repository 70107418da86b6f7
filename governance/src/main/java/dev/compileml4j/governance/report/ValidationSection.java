package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.governance.validate.CheckStatus;
import java.util.List;
import java.util.Locale;

/** The checks of {@code validate}, each with how it ended. */
final class ValidationSection {
    private ValidationSection() {}

    static Section of(ReportPage page) {
        HtmlTable table = new HtmlTable("<Check", "<Result", "<Evidence");
        page.checks()
                .forEach((heading, check) ->
                        table.row(List.of(Tag.of("b", heading), status(check.status()), evidence(check))));
        Section section = new Section("validation", "Validation");
        page.checks().forEach((heading, check) -> raise(section, heading, check));
        return section.lead((page.count(CheckStatus.FAILED) == 0
                                ? "No check failed."
                                : "A failed check should stop a deployment.")
                        + " An advisory result is for the reviewer to weigh. A skipped check did not run, and says"
                        + " nothing about the model.")
                .table(table);
    }

    private static void raise(Section section, String heading, CheckResult check) {
        switch (check.status()) {
            case FAILED -> section.mustAct("Check " + heading + " failed: " + check.summary());
            case ADVISORY -> section.review("Check " + heading + ": " + check.summary());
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
        List<Tag> findings =
                check.findings().stream().map(finding -> Tag.of("li", finding)).toList();
        return findings.isEmpty() ? evidence : evidence.add(Tag.of("ul").addAll(findings));
    }
}
